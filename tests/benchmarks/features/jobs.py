"""One feature on one input, as a command and as a call of the Python API."""

import json
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

RUN, EARLIER = "timed", "earlier"


class Job(NamedTuple):
    action: str
    detail: str
    count: int
    file: str = ""
    charts: tuple[str, ...] = ()

    @property
    def chart(self):
        return next(id for id in self.charts if id.partition(":")[0] == self.detail)

    @property
    def format(self):
        formats = {"chart": "png", "memo": "pdf", "share": "elbench", "backup": "zip"}
        return formats.get(self.action, self.detail)

    @property
    def output(self):
        return f"result.{self.format}"


def command(job, way):
    if way != "cli":
        module = "window" if way == "window" else "jobs"
        return [sys.executable, "-m", f"tests.benchmarks.features.{module}", json.dumps(job)]
    export = ["results", "export", RUN, "--format", job.format, "--output", job.output]
    arguments = {
        "start": ["results", "list"],
        "estimate": ["estimate", job.file],
        "import": ["inspect", job.file],
        "textbook": ["haystack", "generate", "--source", job.file, "--tokens", "1000"],
        "run": ["run", job.file, "--yes"],
        "resume": ["run", "--run-id", RUN, "--yes"],
        "regrade": ["results", "regrade", RUN, job.file],
        "statistics": ["results", "show", RUN],
        "compare": ["results", "compare", EARLIER, RUN],
        "backup": ["backup", job.output],
        "memo": [*export, "--memo"],
    }.get(job.action, export)
    if job.action == "chart":
        arguments = ["results", "plot", RUN, "--chart", job.chart, "--output", job.output]
    return [sys.executable, "-m", "elbench_desktop.cli", *arguments]


@contextmanager
def stopwatch():
    """Writes figures.json, with whatever is added to the figures that it yields."""
    wall, cpu, figures = time.perf_counter(), time.process_time(), {}
    yield figures
    figures |= {"CPU s": time.process_time() - cpu, "wall s": time.perf_counter() - wall}
    Path("figures.json").write_text(json.dumps(figures))


def check_finished(info):
    assert info.state == "finished", info
    assert info.done == info.total, info


def call(api, job):
    match job.action:
        case "estimate":
            assert api.estimate(job.file).calls.likely >= job.count
        case "import":
            assert len(api.inspect_file(job.file).items) == job.count
        case "textbook":
            with api.Workspace() as workspace:
                workspace.sources.describe(Path(job.file), lambda done, total: None)
        case "run" | "resume":
            check_finished(api.run(job.file, RUN))
        case "regrade":
            check_finished(api.regrade(RUN, *api.load_experiment(Path(job.file)).judge))
        case "open":
            assert len(api.results(RUN).outcomes) >= job.count
        case "statistics":
            api.summary(RUN)
        case "compare":
            assert api.compare(EARLIER, RUN).shared_questions
        case "backup":
            assert api.backup(job.output)
        case "chart":
            api.plot(RUN, job.output, chart=job.chart)
        case "export" | "memo" | "share":
            memo = api.PupilUse() if job.action == "memo" else None
            api.export(RUN, job.format, job.output, memo=memo)


if __name__ == "__main__":
    from elbench_desktop.app import api

    if (asked := Job(*json.loads(sys.argv[1]))).action == "start":
        api.list_results()  # with no stopwatch, the whole process counts
    else:
        with stopwatch():
            call(api, asked)
