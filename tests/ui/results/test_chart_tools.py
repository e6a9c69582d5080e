from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QFileDialog, QLineEdit

from elbench_desktop.report.charts import catalogue
from elbench_desktop.ui.theme import DARK
from tests.support.results import make_items, make_part, random_results

LEFT = Qt.MouseButton.LeftButton


def three_modules():
    parts = [make_part(f"p{n}", module=f"m{n % 3}") for n in range(4)]
    items = [item for part in parts for item in make_items(8, part.id)]
    return random_results({"a": 1, "<b>b</b>": 0.4}, items=items, parts=parts)


def listed(tabs):
    return {(a.model_id, a.position) for a in tabs.answers.table.model().rows.attempts}


def test_the_heatmap_goes_from_module_to_file_to_topic_and_back(tabs, settle, qtbot):
    heatmap = tabs.heatmap
    settle(three_modules(), heatmap)
    for below in ("parts:m0", "topics:p0"):
        qtbot.mouseClick(heatmap.view.viewport(), LEFT, pos=heatmap.view.cell_centre((0, 0)))
        heatmap.down.click()
        settle()
        assert heatmap.view.board.grid.id == below
    assert not heatmap.down.isVisible()
    for above in ("parts:m0", "modules"):
        heatmap.up.click()
        settle()
        assert heatmap.view.board.grid.id == above
    assert not heatmap.up.isVisible()


def test_a_click_on_a_model_lists_its_answers(tabs, settle, qtbot):
    settle(three_modules(), tabs.charts)
    picture = tabs.charts.picture
    middle = QPoint(picture.width() // 2, round(picture.pixmap().height() * 0.45))
    qtbot.mouseClick(picture, LEFT, pos=middle)
    settle()
    assert listed(tabs) == {("a", n) for n in range(32)}


def test_a_row_of_the_table_leads_to_its_answers_by_keyboard(tabs, settle, qtbot):
    charts, table = tabs.charts, tabs.charts.tools.table
    settle(three_modules(), charts)
    charts.chooser.setCurrentIndex(charts.chooser.findData("radar"))
    charts.redo()
    settle()
    assert "Model: a; Module: M0; Score: 100.0" in charts.picture.accessibleDescription()
    charts.tools.as_table.click()
    table.setCurrentIndex(table.model().index(4, 0))
    assert table.isVisible()
    assert table.currentIndex().data() == "<b>b</b>"
    qtbot.keyClick(table, Qt.Key.Key_Return)
    settle()
    assert listed(tabs) == {("<b>b</b>", n) for n in range(8, 16)}


def test_only_the_chart_in_view_is_drawn(tabs, settle, monkeypatch):
    drawn = []
    for kind in ("radar", "scatter", "heatmaps"):
        monkeypatch.setattr(catalogue, kind, lambda *_, kind=kind: drawn.append(kind))
    settle(three_modules(), tabs.charts)
    assert tabs.charts.chooser.count() > 5
    assert not drawn


def test_a_dark_screen_still_copies_and_saves_a_light_chart(tabs, settle, until, tmp_path):
    before, said, tools = QGuiApplication.palette(), [], tabs.charts.tools
    tabs.exported.connect(said.append)
    QGuiApplication.setPalette(QPalette(QColor(DARK.surface), QColor(DARK.window)))
    try:
        settle(three_modules(), tabs.charts)
        assert tabs.charts.picture.pixmap().toImage().pixelColor(2, 2).name() == DARK.surface
        copy, _, save_svg = tools.menu.actions()
        copy.trigger()
        until(lambda: said)
        image = QGuiApplication.clipboard().image()
        assert (image.pixelColor(2, 2).name(), image.dotsPerMeterX()) == ("#ffffff", 11811)
        save_svg.trigger()
        (dialog,) = until(lambda: [d for d in tabs.findChildren(QFileDialog) if d.isVisible()])
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "chart.svg"))
        dialog.accept()
        until(lambda: said[1:])
        assert DARK.surface not in (tmp_path / "chart.svg").read_text(encoding="utf-8")
    finally:
        QGuiApplication.clipboard().clear()
        QGuiApplication.setPalette(before)
