import pytest

from elbench_desktop.app.experiments import load_experiment, parse_experiment
from elbench_desktop.ui.editor.outlook import privacy_lines
from tests.support.running import experiment, write_bank, write_experiment

MOCK = {"id": "<b>A & B</b>", "provider": "mock", "model": "mock.default"}
REMOTE = {
    "id": "remote",
    "provider": "openai_compatible",
    "base_url": "https://models.example/v1",
    "model": "large",
    "api_key_env": "SCHOOL_KEY",
    "temperature": 0.12345,
    "price": {"input": 0.00001, "output": 2},
    "extra_params": {"top_p": 0.5},
}


@pytest.fixture
def full_file(tmp_path):
    bank = str(write_bank(tmp_path, 3))
    tests = [
        {"haystack": {"context_lengths": [777, 300], "depth_percents": [0.33]}},
        {"questions": bank, "max_samples": 2},
        {"suite": "elbench", "modules": ["安全可信"], "files": ["some-file"]},
        {"questions": bank},
    ]
    fields = {
        "seed": -5,
        "models": [REMOTE, MOCK],
        "judge": [MOCK, REMOTE],
        "tests": tests,
        "providers": {"mock": {"retries": 1}},
    }
    return write_experiment(tmp_path, fields)


def test_editing_changes_only_what_was_edited(user, full_file, tmp_path):
    user.open(full_file)
    user.type("Name", "Renamed")
    user.click("A long document", "A long document", "Change remote", "Save")
    user.click("Save as…")
    user.choose(tmp_path / "copy")
    user.until((tmp_path / "copy.yaml").exists)
    expected = load_experiment(full_file).model_copy(update={"name": "Renamed"})
    assert load_experiment(tmp_path / "copy.yaml") == expected


def test_unsaved_edits_are_not_lost_without_asking(user, full_file):
    user.open(full_file)
    user.type("Name", "Precious")
    user.menu("New experiment…")
    user.click("Cancel")
    user.control("Run…")
    assert user.bench.editor.draft.get("name") == "Precious"
    user.menu("New experiment…")
    user.click("Discard")
    user.sees("What to test")


def test_the_review_names_each_address_and_key(workspace, tmp_path):
    plan = workspace.plan(parse_experiment(experiment(write_bank(tmp_path, 1), REMOTE, MOCK)))
    lines = privacy_lines(plan, workspace.accounts.vendors())
    assert "The questions and texts go to https://models.example/v1." in lines
    assert "The key in SCHOOL_KEY goes to https://models.example/v1." in lines
    assert not any("Nothing" in line for line in lines)
