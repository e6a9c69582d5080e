"""The error for a refusal. For an unknown model it names those that there are."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from difflib import get_close_matches

from elbench_desktop.core.calls import CallError
from elbench_desktop.core.language import tr
from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.endpoint import Endpoint
from elbench_desktop.providers.faults import Refusal

ListModels = Callable[[Endpoint], Awaitable[tuple[ListedModel, ...]]]
_MOST_NAMES = 40


async def explained(
    refusal: Refusal, endpoint: Endpoint, model: str, list_models: ListModels
) -> CallError:
    error = refusal.error(endpoint.base_url)
    if refusal.names_unknown_model:
        with suppress(CallError):
            if names := [listed.id for listed in await list_models(endpoint)]:
                return CallError(error.fault, _offering(str(error), model, names))
    return error


def _offering(message: str, model: str, names: list[str]) -> str:
    if len(names) <= _MOST_NAMES:
        return tr("{message} It offers: {names}.", message=message, names=", ".join(names))
    return tr(
        "{message} It offers {count} models. The nearest names are: {names}.",
        message=message,
        count=len(names),
        names=", ".join(get_close_matches(model, names, n=10, cutoff=0)),
    )
