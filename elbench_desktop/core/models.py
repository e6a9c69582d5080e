"""A model as its provider lists it."""

from dataclasses import dataclass

from elbench_desktop.core.experiment import Price


@dataclass(frozen=True)
class ListedModel:
    id: str
    title: str = ""  # empty where the provider gives only the id
    context_window: int | None = None
    max_output: int | None = None
    price: Price | None = None
