"""Reading what was typed about a model. Errors name the box, never the field of a file."""

from collections.abc import Mapping

from pydantic import ValidationError

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr


def read_model(values: Mapping[str, object]) -> ModelSpec:
    try:
        return ModelSpec.model_validate(dict(values))
    except ValidationError as error:
        wrong = {problem["loc"][0] for problem in error.errors()}
    if "base_url" in wrong:
        raise _bad_address()
    if "model" in wrong:
        raise InputError(tr("Enter the model's name, exactly as its provider spells it."))
    raise InputError(tr("A number under Price, size and limits cannot be used. Check them."))


def read_address(text: str) -> str:
    address = read_model({"provider": "", "model": "any", "base_url": text}).base_url
    assert address is not None
    return address


def _bad_address() -> InputError:
    return InputError(
        tr(
            "Enter the whole address, starting with https:// or http://, such as "
            "https://ai.school.example/v1. It must not hold a name or a password."
        )
    )
