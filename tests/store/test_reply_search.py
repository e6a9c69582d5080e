import asyncio
from contextlib import closing

from elbench_desktop.core.journal import Answer
from elbench_desktop.core.marks import Transcript, Turn
from elbench_desktop.core.runs import Attempt, Usage
from elbench_desktop.store.library import Library
from tests.support.results import make_results

ATTEMPT = Attempt(0, "tutor", 1)


async def store(library, reply):
    info = library.create(make_results({"tutor": [1]}).plan, "quiz")
    recorder = library.recorder(info.id)
    recorder.add_answer(ATTEMPT, Answer(Transcript((Turn("tested", reply),)), Usage()))
    await recorder.saved()
    return info


def test_a_deleted_run_of_the_same_id_is_not_searched(tmp_path):
    with closing(Library(tmp_path)) as library:
        asyncio.run(store(library, "A heron"))
        library.delete("quiz")
        search = library.reply_search(asyncio.run(store(library, "An otter")))
        search.catch_up()
    assert search.containing("OTTER") == {ATTEMPT}
    assert not search.containing("heron")
