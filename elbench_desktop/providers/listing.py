"""Gathering a provider's list of models."""

from collections.abc import Callable, Iterable
from urllib.parse import urlencode

from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.endpoint import Endpoint, Json
from elbench_desktop.providers.replies import not_the_format_of

_MOST_PAGES = 200


async def all_pages(
    endpoint: Endpoint,
    path: str,
    field: str,
    query: Json,
    following: Callable[[Json], Json],
) -> list[Json]:
    """The entries under `field`. `following` gives the next page's marker, empty at the end."""
    entries: list[Json] = []
    turn: Json = {}
    for _ in range(_MOST_PAGES):
        page = await endpoint.look_up(f"{path}?{urlencode(query | turn)}")
        entries += (page[field] or ()) if page else ()
        turn = following(page)
        if not all(turn.values()):
            return entries
    raise not_the_format_of(endpoint.vendor.title)


def by_id(models: Iterable[ListedModel]) -> tuple[ListedModel, ...]:
    named = {model.id: model for model in models}
    return tuple(named[name] for name in sorted(named))
