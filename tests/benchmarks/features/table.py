"""What is timed, at which usual size, and against which target."""

from typing import NamedTuple

SIZES = {"small": 0.01, "usual": 1, "tenfold": 10}
WAYS = ("api", "cli", "window")
MOST_RATIO = 12
MOST_STALL_MS = 100
MOST_WINDOW_MB = 500


class Feature(NamedTuple):
    action: str
    detail: str
    given: str  # the kind of input
    usual: int  # questions, pages, dialogues or answers
    seconds: float | None = None  # the target at the usual size
    ways: tuple[str, ...] = WAYS

    @property
    def name(self):
        return f"{self.action}-{self.detail}".strip("-")

    def count(self, size):
        return max(1, round(self.usual * SIZES[size]))


BANKS = ("jsonl", "csv", "xlsx", "ods", "docx", "aiken", "gift", "moodle", "qti1", "qti2")
GRADERS = ("choice", "multi_choice", "math", "short_text", "ifeval")
EXPORTS = ("html", "pdf", "xlsx", "csv", "json", "jsonl", "outputs")
CHARTS = (
    *("leaderboard", "radar", "cost", "speed", "modules", "topics"),
    *("depths", "lengths", "by-depth", "difference"),
)
TABS = ("breakdown", "heatmap", "charts", "answers")
FINDING = ("filter", "sort", "search")
ANSWERS = 30_000

FEATURES = (
    Feature("start", "", "nothing", 1, ways=("api", "cli")),
    Feature("estimate", "", "choice", 3000),
    *(Feature("import", kind, kind, 10_000, 2) for kind in BANKS),
    *(Feature("textbook", language, language, 500, 5) for language in ("en", "zh")),
    Feature("textbook", "zh-embedded", "embedded", 500, 5),
    *(Feature("run", kind, kind, 1000) for kind in GRADERS),
    Feature("run", "needle", "needle", 100),
    Feature("run", "judged", "open", 1000),
    Feature("run", "dialogues", "dialogues", 100),
    Feature("resume", "", "paused", 1000),
    Feature("regrade", "", "marked", 1000),
    Feature("open", "", "stored", ANSWERS, 0.5, ("api", "window")),
    Feature("statistics", "", "stored", ANSWERS, ways=("api", "cli")),
    *(Feature("tab", tab, "stored", ANSWERS, ways=("window",)) for tab in TABS),
    Feature("panel", "", "stored", ANSWERS, ways=("window",)),
    *(Feature("answers", way, "stored", ANSWERS, 0.1, ("window",)) for way in FINDING),
    *(Feature("redraw", tab, "stored", ANSWERS, 0.1, ("window",)) for tab in TABS[1:3]),
    Feature("compare", "", "stored", ANSWERS, ways=("api", "cli")),
    *(Feature("chart", chart, "stored", ANSWERS) for chart in CHARTS),
    *(Feature("export", kind, "stored", ANSWERS, {"html": 3}.get(kind)) for kind in EXPORTS),
    Feature("memo", "", "stored", ANSWERS),
    Feature("share", "", "stored", 10_000, ways=("api", "cli")),  # a shared file holds 500 MB
    Feature("backup", "", "stored", ANSWERS, ways=("api", "cli")),
)
QUICK_TENFOLD = ("estimate", "import-jsonl", "import-csv", "import-xlsx", "run-choice")
