"""The models that the user has added. Their keys are elsewhere, in the password store."""

from collections.abc import Iterable
from pathlib import Path

from elbench_desktop.app.fields import plain, validated
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Models, ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.core.settings import Settings
from elbench_desktop.core.yaml_files import read_yaml, write_yaml
from elbench_desktop.providers.mock import MODELS


class _File(Settings):
    models: Models = ()


class SavedModels:
    def __init__(self, home: Path) -> None:
        self._path = home / "models.yaml"

    def all(self) -> tuple[ModelSpec, ...]:
        if not self._path.exists():
            return ()
        return validated(_File, read_yaml(self._path) or {}, self._path.parent).models

    def named(self, model_id: str) -> ModelSpec:
        """A saved or simulated model."""
        simulated = (ModelSpec(id=name, provider="mock", model=name) for name in MODELS)
        known = {spec.id: spec for spec in (*simulated, *self.all())}
        if model_id not in known:
            raise InputError(
                tr(
                    "There is no model “{id}”. Choose from: {ids}.",
                    id=model_id,
                    ids=", ".join(known),
                )
            )
        return known[model_id]

    def add(self, spec: ModelSpec) -> None:
        """It replaces a saved model with the same id."""
        self._write({saved.id: saved for saved in (*self.all(), spec)}.values())

    def remove(self, model_id: str) -> None:
        self._write(spec for spec in self.all() if spec.id != model_id)

    def _write(self, specs: Iterable[ModelSpec]) -> None:
        write_yaml(self._path, {"models": plain(list(specs), self._path.parent)})
