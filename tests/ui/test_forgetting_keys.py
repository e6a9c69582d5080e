import pytest

from elbench_desktop.core.experiment import ModelSpec
from tests.support.models_page import go_to


@pytest.mark.parametrize(("answer", "left"), [("Forget key", None), ("Cancel", "a-key")])
def test_removing_the_last_model_offers_to_forget_its_key(user, serve, answer, left):
    server, workspace = serve(), user.bench.workspace
    workspace.models.add(ModelSpec(**server.model("tutor")))
    workspace.keys.save(server.url, "a-key")
    user.click("Models and keys…")
    go_to(user, "Your models")
    user.click("Remove tutor", "Remove")
    user.sees("No other model uses the key")
    user.click(answer)
    user.sees("Removed tutor" if left else "The key is forgotten")
    assert workspace.keys.saved(server.url) == left
