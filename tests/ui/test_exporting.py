from pathlib import Path

from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from elbench_desktop.core.runs import RunState
from tests.support.pdf import pdf_pages
from tests.support.running import experiment, write_bank, write_experiment


class Desktop(QObject):
    def __init__(self):
        super().__init__()
        self.opened = []

    @Slot(QUrl)
    def open(self, url):
        self.opened.append(Path(url.toLocalFile()))


def test_each_kind_is_saved_from_the_dialog_and_then_opened(user, server, tmp_path, request):
    desktop = Desktop()
    QDesktopServices.setUrlHandler("file", desktop, "open")
    request.addfinalizer(lambda: QDesktopServices.unsetUrlHandler("file"))
    model = server.model(price={"input": 1, "output": 4})
    user.open(write_experiment(tmp_path, experiment(write_bank(tmp_path, 3), model)))
    user.click("Run…", "Start")
    user.results(RunState.FINISHED)

    user.click("Export…")
    user.type("School weeks a year", "31")
    user.click("Save…")
    user.choose(tmp_path / "memo")
    user.control("Show in folder")  # the Library has an Open button too
    user.click("Open")
    (page,) = pdf_pages(tmp_path / "memo.pdf")
    assert "weeks: 31" in page

    for kind, name, start in (
        ("Full report", "report.html", b"<!"),
        ("Data", "data.xlsx", b"PK"),
        ("A chart", "chart.png", b"\x89PNG"),
    ):
        user.menu("Export…")
        user.click(kind, "Save…")
        user.choose(tmp_path / name)
        user.click("Show in folder")
        assert (tmp_path / name).read_bytes().startswith(start)
    assert desktop.opened == [tmp_path / "memo.pdf", *[tmp_path] * 3]

    user.click("Export…", "Data")
    user.select("Kind of file", "ELBench outputs")
    user.click("Save…")
    user.until(lambda: isinstance(user.in_front(), QFileDialog))
    user.in_front().setDirectory(str(tmp_path))
    user.act(user.in_front().accept)
    user.control("Show in folder")
    user.click("Close")
    assert list(tmp_path.glob("outputs/judged_results/*/*.jsonl"))
