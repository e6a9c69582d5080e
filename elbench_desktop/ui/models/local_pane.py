"""Models that run on this computer: finding them, and having Ollama download one."""

from dataclasses import replace

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Price
from elbench_desktop.core.language import in_a_list, tr, tr_count
from elbench_desktop.ui.controls import disabled, line_box
from elbench_desktop.ui.models.pane import PickingPane
from elbench_desktop.ui.models.shelf import Shelf
from elbench_desktop.ui.status import DownloadBar, Status
from elbench_desktop.ui.widgets import STRETCH, button, card, column, label, row

_GET_OLLAMA = "https://ollama.com/download"
_OLLAMA_MODELS = "https://ollama.com/library"


class LocalPane(PickingPane):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self._ollama: str | None = None
        self._pulling = Status()  # its own, so that adding a model does not end a download
        self._name = line_box(tr("Model to download"), tr("Its name in Ollama's library"))
        self._start = button(tr("Download"), lambda: self._pulling.do(self._pull))
        self._name.returnPressed.connect(self._start.click)
        stopped = tr("Stopped. Download it again to go on from where it was.")
        self._progress = DownloadBar(lambda: self._pulling.stop(stopped))
        library = button(tr("See the library"), lambda: self.open_in_browser(_OLLAMA_MODELS))
        self._download = card(
            column(
                label(tr("Download another model with Ollama"), "strong"),
                row(self._name, self._start, library),
                self._progress,
                self._pulling,
            )
        )
        self._download.hide()
        explanation = tr(
            "These models are free, need no key, and nothing leaves this computer. They are "
            "slower and smaller than those online. You need a program that runs them, such as "
            "Ollama or LM Studio: start it first."
        )
        find = button(tr("Find models on this computer"), lambda: self.status.do(self._find))
        self._get = button(tr("Get Ollama"), lambda: self.open_in_browser(_GET_OLLAMA))
        heading = label(tr("On this computer"), "heading")
        self.lay_out((heading, label(explanation), row(find, self._get, STRETCH), self._download))

    async def _find(self) -> None:
        self.status.say(tr("Looking…"))
        servers = await self.accounts.find_local_servers()
        self._ollama = next((each.base_url for each in servers if each.provider == "ollama"), None)
        self._download.setVisible(bool(self._ollama))
        self._get.setHidden(bool(self._ollama))
        self.show_models(False)
        if not servers:
            raise InputError(
                tr(
                    "Nothing was found. Start Ollama, or the server in LM Studio, and look again. "
                    "If you have neither, click Get Ollama."
                )
            )
        for server in servers:
            free = [replace(model, price=Price(input=0, output=0)) for model in server.models]
            self.picker.offer(free, server.provider, server.base_url, server.title)
        count = sum(len(server.models) for server in servers)
        self.show_models(count > 0)
        found = tr_count("Found {count} model.", "Found {count} models.", count)
        names = in_a_list(server.title for server in servers)
        self.status.say(tr("Running: {programs}. {found}", programs=names, found=found), "good")

    async def _pull(self) -> None:
        if not (name := self._name.text().strip()):
            raise InputError(tr("Enter a model's name. See the library lists them."))
        self._pulling.say(tr("Starting to download {model}…", model=name))
        with self._progress.shown(), disabled(self._start):
            await self.accounts.pull(self._ollama, name, self._show_progress)
        self._pulling.say(tr("{model} is downloaded.", model=name), "good")
        ticked = [offer.model.id for offer in self.picker.ticked()]
        await self._find()
        for each in (*ticked, name, f"{name}:latest"):
            self.picker.tick(each)

    def _show_progress(self, done: int, total: int) -> None:
        if total:
            self._progress.bar.advance(done, total)
            sizes = {"done": f"{done / 1e6:,.0f}", "total": f"{total / 1e6:,.0f}"}
            self._pulling.say(tr("{done} of {total} MB. Keep this page open.", **sizes))
