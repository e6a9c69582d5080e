"""What every section of a settings file is built from."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo


def _beside_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = info.context["folder"] if info.context else Path()
    return (folder / path.expanduser()).resolve()


def names_a_yaml_file(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def _name_or_file(given: str | Path, info: ValidationInfo) -> str | Path:
    is_file = isinstance(given, Path) or names_a_yaml_file(given)
    return _beside_file(Path(given), info) if is_file else given


def listed(value: object) -> object:
    if value is None:
        return ()
    return value if isinstance(value, list | tuple) else (value,)


FilePath = Annotated[Path, AfterValidator(_beside_file)]
NameOrFile = Annotated[str | Path, AfterValidator(_name_or_file)]
Count = Annotated[int, Field(ge=1)]
Positive = Annotated[float, Field(gt=0)]
Names = Annotated[tuple[str, ...], BeforeValidator(listed)]


class Settings(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        str_strip_whitespace=True,
        defer_build=True,
    )
