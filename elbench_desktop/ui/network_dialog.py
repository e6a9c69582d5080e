"""The network settings, and *Check my connection*."""

import asyncio
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.network.settings import (
    NetworkSettings,
    load_settings,
    read_certificate,
    save_settings,
)
from elbench_desktop.ui.controls import disabled, line_box, text_area
from elbench_desktop.ui.dialogs import accepted, choose_file, choose_save_path, show_error
from elbench_desktop.ui.status import Status
from elbench_desktop.ui.tasks import spawn
from elbench_desktop.ui.widgets import STRETCH, button, column, label, row

if TYPE_CHECKING:
    from elbench_desktop.app.connection_check import ConnectionReport


async def show_network_settings(parent: QWidget, home: Path) -> None:
    try:
        settings, problem = await asyncio.to_thread(load_settings, home), ""
    except InputError as error:
        settings, problem = NetworkSettings(), str(error)
    await accepted(NetworkDialog(parent, home, settings, problem))


class NetworkDialog(QDialog):
    def __init__(
        self, parent: QWidget, home: Path, settings: NetworkSettings, problem: str
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Network settings"))
        self._home = home
        self._report: ConnectionReport | None = None
        form = QFormLayout()

        def field(name: str, text: str, example: str) -> QLineEdit:
            edit = line_box(name, example)
            edit.setText(text)
            form.addRow(name, edit)
            return edit

        self._proxy = field(
            tr("Proxy address"), settings.proxy, tr("Name and port. Empty: as set on this computer")
        )
        self._user = field(tr("User name"), settings.user, tr("Only if the proxy asks for one"))
        self._password = field(
            tr("Password"), "", tr("Kept in the password store. Empty: no change")
        )
        self._password.setEchoMode(QLineEdit.EchoMode.Password)
        self._direct = field(
            tr("Servers without the proxy"), settings.direct, tr("Such as ai.school.example")
        )
        self._certificate_label = label()
        choose = button(tr("Choose a certificate…"), lambda: spawn(self._choose(), self))
        self._remove = button(tr("Remove"), lambda: self._hold_certificate("", ""))
        certificate = row(self._certificate_label, choose, self._remove)
        certificate.setStretch(0, 1)
        form.addRow(tr("Extra certificate"), certificate)
        self._hold_certificate(settings.certificate, settings.certificate_name)
        self._status = Status()
        aim = tr("The check saves these settings, then tries your models and the download site.")
        self._shown = text_area(None, tr("Connection report"), aim)
        self._shown.setReadOnly(True)
        self._check = button(tr("Check my connection"), lambda: self._status.do(self._run_check))
        self._export = button(tr("Save the report for IT…"), lambda: spawn(self._write(), self))
        self._export.setEnabled(False)
        save = button(tr("Save"), lambda: self._status.do(self._finish), primary=True)
        save.setDefault(True)
        introduction = tr(
            "The app uses this computer's proxy and certificates, so most people need nothing "
            "here. It does not run automatic proxy scripts (PAC files): if your school uses one, "
            "ask IT for the proxy's address."
        )
        buttons = row(self._check, self._export, STRETCH, button(tr("Close"), self.reject), save)
        parts = (label(introduction, "muted"), form, self._status, self._shown, buttons)
        self.setLayout(column(*parts, spacing=12, margin=16))
        self._status.say(problem, "problem")
        self.resize(720, 600)

    def _hold_certificate(self, pem: str, name: str) -> None:
        self._certificate, self._certificate_name = pem, name
        self._certificate_label.setText(name or tr("None"))
        self._remove.setEnabled(bool(pem))

    async def _choose(self) -> None:
        kinds = tr("Certificates (*.pem *.crt *.cer *.der);;All files (*)")
        if path := await choose_file(self, tr("Choose the certificate from IT"), kinds):
            self._hold_certificate(await asyncio.to_thread(read_certificate, path), path.name)

    async def _save(self) -> None:
        settings = NetworkSettings(
            proxy=self._proxy.text(),
            user=self._user.text(),
            direct=self._direct.text(),
            certificate=self._certificate,
            certificate_name=self._certificate_name,
        )
        kept = await asyncio.to_thread(save_settings, self._home, settings, self._password.text())
        self._password.clear()
        if not kept:
            await show_error(
                self,
                tr("There is no password store, so the password is kept until the app closes."),
            )

    async def _finish(self) -> None:
        await self._save()
        self.accept()

    async def _run_check(self) -> None:
        with disabled(self._check):
            await self._save()
            await self._fill_report()

    async def _fill_report(self) -> None:
        self._status.say(tr("Checking…"))
        self._shown.clear()
        self._export.setEnabled(False)
        checking = await asyncio.to_thread(import_module, "elbench_desktop.app.connection_check")
        self._report = report = await checking.check_connection(
            self._home, lambda check: self._shown.appendPlainText(f"{check.text}\n")
        )
        self._shown.setPlainText(report.text)
        self._export.setEnabled(True)
        if report.works:
            self._status.say(tr("Every server can be reached."), "good")
        else:
            self._status.say(tr("Something is in the way. Send the report to IT."), "problem")

    async def _write(self) -> None:
        path = await choose_save_path(self, tr("Save the report"), "connection-report.txt")
        if path and self._report:
            await asyncio.to_thread(self._report.save, path)
            self._status.say(tr("The report is saved as {path}.", path=path), "good")
