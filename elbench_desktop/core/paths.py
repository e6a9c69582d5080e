"""Where the app's own files and the user's data live."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent

CONFIG_ROOT = "ELBENCH_CONFIG_ROOT"


def shipped(*parts: str) -> Path:
    """A path under `resources`, `configs` or `data`, in a checkout, a wheel or a bundle."""
    packed = _PACKAGE / "shipped"
    return (packed if packed.is_dir() else _PACKAGE.parent).joinpath(*parts)


def user_configs(home: Path) -> Path:
    return Path(os.environ.get(CONFIG_ROOT) or home / "configs")


def default_home() -> Path:
    """The folder for everything the app stores. `ELBENCH_HOME` moves it."""
    if moved := os.environ.get("ELBENCH_HOME"):
        return Path(moved).expanduser().resolve()
    from platformdirs import user_data_path

    return user_data_path("ELBench Desktop", appauthor=False)
