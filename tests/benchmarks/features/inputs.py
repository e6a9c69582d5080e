"""Makes a feature's input: a file, a data folder, or both."""

import asyncio
import struct
import subprocess
from contextlib import closing
from pathlib import Path
from random import Random

import yaml
from msgspec.structs import replace

from elbench_desktop.app.experiments import load_experiment
from elbench_desktop.app.workspace import Workspace
from elbench_desktop.core.journal import Answer
from elbench_desktop.core.marks import Transcript, Turn
from elbench_desktop.core.runs import Usage
from elbench_desktop.report.export import chart_titles
from elbench_desktop.store.library import Library
from elbench_desktop.suites.questions.writing import write_jsonl
from tests.benchmarks.features.banks import questions, words, write_bank
from tests.benchmarks.features.jobs import EARLIER, RUN
from tests.benchmarks.features.table import BANKS
from tests.support.documents import write_textbook
from tests.support.results import haystack_items, make_items, make_part, random_results
from tests.support.running import experiment, write_experiment
from tests.support.scenarios import FIXTURES, MOCK_JUDGE

MODEL = {"provider": "mock", "model": "mock.default"}
STRENGTHS = {f"model-{n}": 0.5 + n / 20 for n in range(6)}


def prepare(given, count, seed, folder):
    """Returns the fields of a Job that say what was made."""
    (folder / "home").mkdir(parents=True)
    if given == "nothing":
        return {}
    if given == "stored":
        return {"charts": asyncio.run(_store(folder / "home", count, seed))}
    if given in BANKS:
        return {"file": str(write_bank(folder, given, count, seed))}
    if given in ("en", "zh"):
        return {"file": str(write_textbook(folder / "book.pdf", count, given))}
    if given == "embedded":
        return {"file": str(write_textbook(folder / "book.pdf", count, "zh", _chinese_font()))}
    file = write_experiment(folder, _experiment(given, count, seed, folder) | {"seed": seed})
    if given in ("paused", "marked"):
        asyncio.run(_run(folder / "home", file, count // 2 if given == "paused" else count + 1))
    if given == "marked":
        judge = MOCK_JUDGE | {"id": "second", "model": "mock.strong"}
        write_experiment(folder, yaml.safe_load(file.read_text()) | {"judge": judge})
    return {"file": str(file)}


def _chinese_font():
    """The outlines of Noto Serif CJK, which must be installed."""
    path = subprocess.check_output(["fc-match", "--format=%{file}", "Noto Serif CJK SC"], text=True)
    data = Path(path).read_bytes()
    start, length = struct.unpack_from(">II", data, data.index(b"CFF ") + 8)
    return data[start : start + length]


def _experiment(given, count, seed, folder):
    if given == "needle":
        grid = {"context_lengths": [4000], "depth_percents": [n / count for n in range(count)]}
        return {"models": [MODEL], "tests": [{"haystack": grid}]}
    if given == "dialogues":
        lesson, draw = yaml.safe_load((FIXTURES / "lesson.yaml").read_text("utf-8")), Random(seed)
        problems = [f"Why {words(draw, 12)}?" for _ in range(count)]
        lesson["tasks"]["content"] = {"image": ["a shy pupil"], "question": problems}
        (file := folder / "lesson.yaml").write_text(yaml.safe_dump(lesson))
        return {"models": [MODEL], "judge": MOCK_JUDGE, "tests": [{"scenario": str(file)}]}
    kind = {"paused": "choice", "marked": "open"}.get(given, given)
    write_jsonl(bank := folder / "bank.jsonl", questions(kind, count, seed))
    return experiment(bank, MODEL, **({"judge": MOCK_JUDGE} if kind == "open" else {}))


async def _run(home, file, pause_at):
    with Workspace(home) as workspace:
        run = workspace.prepare(load_experiment(file), RUN)
        running = asyncio.create_task(run.execute())
        while not running.done() and run.progress().done < pause_at:  # noqa: ASYNC110
            await asyncio.sleep(0)
        run.pause()
        await running


async def _store(home, answers, seed):
    """Three modules and a long text, so that there is every chart. Each reply is 1 KB and new."""
    draw, modules = Random(seed), ("algebra", "biology", "history")
    items = haystack_items()
    each = (answers // len(STRENGTHS) - len(items)) // len(modules) + 1
    for module in modules:
        for n in range(each):
            topics, prompt = (f"Topic {n % 8}",), words(draw, 120)
            items += make_items(1, module, topics, sample_id=f"q{n}", prompt=prompt)
    parts = [make_part(module, module) for module in modules]
    parts.append(make_part("haystack", "haystack", suite="haystack"))
    with closing(Library(home)) as library:
        for run_id in (EARLIER, RUN):
            results = random_results(STRENGTHS, items=items, parts=parts, seed=draw.random())
            library.create(results.plan, run_id)
            recorder = library.recorder(run_id)
            arrived = sorted(results.outcomes, key=lambda one: one.position + 20 * draw.random())
            for done, attempt in enumerate(arrived, 1):
                outcome = _as_in_life(results.outcomes[attempt], draw)
                if run_id == RUN:  # the earlier one is only compared with
                    asked = Turn("user", items[attempt.position].prompt)
                    transcript = Transcript((asked, Turn("tested", words(draw, 200))))
                    recorder.add_answer(attempt, Answer(transcript, outcome.usage))
                recorder.add_outcome(attempt, outcome, done)
            recorder.set_state(results.info)
            await recorder.saved()
    return list(chart_titles(results))


def _as_in_life(outcome, draw):
    usage = Usage(
        cost_usd=draw.random() / 100,
        latency_ms=draw.randrange(300, 9000),
        input_tokens=draw.randrange(100, 600),
        output_tokens=draw.randrange(100, 900),
        served_by="a-model-2027-01-01",
        replied_at=outcome.timestamp - draw.random(),
    )
    grade = outcome.grade
    if not grade.passed:
        grade = replace(grade, read_as=draw.choice("567"), reason="It differs from the key.")
    return replace(outcome, grade=grade, usage=usage)
