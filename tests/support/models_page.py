"""Using the Models page, with every provider moved to a server of the test's own."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from elbench_desktop.core.paths import user_configs
from elbench_desktop.core.yaml_files import write_yaml
from elbench_desktop.providers.vendors import vendors
from tests.support.server import refusal


def redirect_vendors(home, serve, **addresses):
    nobody = serve(lambda _: refusal(404, "Not found"))
    nobody.listing = None
    moved = {name: nobody.url for name, vendor in vendors(home).items() if vendor.base_url}
    user_configs(home).mkdir(parents=True, exist_ok=True)
    entries = {name: {"base_url": address} for name, address in (moved | addresses).items()}
    write_yaml(user_configs(home) / "providers.yaml", entries)


def go_to(user, words):
    places = user.control("Where models come from")
    user.pick_row(places, places.row(places.findItems(words, Qt.MatchStartsWith)[0]))


def offered(user):
    table = user.control("Models on offer")
    rows = map(table.topLevelItem, range(table.topLevelItemCount()))
    return [[row.text(column) for column in range(4)] for row in rows if not row.isHidden()]


def tick(user, words):
    table = user.control("Models on offer")
    spot = table.visualItemRect(table.findItems(words, Qt.MatchStartsWith)[0]).center()
    user.act(lambda: QTest.mouseClick(table.viewport(), Qt.LeftButton, pos=spot))
