"""HaystackBench's command-line flags, as changes to an experiment's long-document tests."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from elbench_desktop.app.fields import as_written, given
from elbench_desktop.app.haystackbench.file import source_named
from elbench_desktop.app.haystackbench.translation import provider_named
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Experiment, HaystackTest
from elbench_desktop.core.language import tr


def numbers(flag: str, typed: str | None) -> list[float] | None:
    if typed is None:
        return None
    try:
        return [float(part) for part in typed.replace(",", " ").split()]
    except ValueError:
        raise InputError(
            tr("{flag}: give plain numbers, with commas between them.", flag=flag)
        ) from None


def depth_shares(typed: str | None) -> list[float] | None:
    """From 0 to 1, or in percent when one of them is above 1 or has the sign."""
    if typed is None:
        return None
    depths = numbers("--depths", typed.replace("%", "")) or []
    in_percent = "%" in typed or any(depth > 1 for depth in depths)
    if in_percent and "%" not in typed and any(0 < depth < 1 for depth in depths):
        raise InputError(tr("--depths: give all of them from 0 to 1, or all in percent."))
    return [depth / 100 for depth in depths] if in_percent else depths


def source_settings(typed: str | None) -> dict[str, Any]:
    """For `synthetic`, a site such as `wikipedia:Volcano`, or a path."""
    if typed is None:
        return {}
    name, _, topic = typed.partition(":")
    site = source_named(name)
    if site == "synthetic":
        return {"source": None, "online": None}
    if site == "custom" and not Path(typed).exists():
        raise InputError(tr("--source: give the path of your document in place of “custom”."))
    if site in (None, "custom"):
        return {"source": Path(typed), "online": None}
    return {"source": None, "online": {"site": site, "topic": topic}}


def flagged_models(
    provider: str | None, names: list[str] | None, base_url: str | None
) -> list[dict[str, Any]]:
    if not names:
        if provider or base_url:
            raise InputError(tr("--provider and --base-url need --model, the model's name."))
        return []
    if not (provider or base_url):
        raise InputError(tr("--model needs --provider, or --base-url for your own server."))
    reach = given(
        {"provider": provider_named(provider or "openai_compatible"), "base_url": base_url}
    )
    return [{**reach, "model": name} for name in names]


def with_haystack(experiment: Experiment, changes: Mapping[str, Any]) -> dict[str, Any]:
    """The experiment's fields, with these settings in each of its long-document tests."""
    if changes and not any(isinstance(test, HaystackTest) for test in experiment.tests):
        raise InputError(
            tr(
                "{names}: only for long-document tests, and this experiment has none.",
                names=", ".join(changes),
            )
        )
    tests = [
        {"haystack": {**dict(test.haystack), **changes}} if isinstance(test, HaystackTest) else test
        for test in experiment.tests
    ]
    return as_written(experiment) | {"tests": tests}
