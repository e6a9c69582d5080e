"""Model servers that are running on this computer, looked for only when the user asks."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from elbench_desktop.core.calls import CallError
from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.registry import Providers
from elbench_desktop.providers.vendors import Vendor

_WAIT_SECONDS = 10


@dataclass(frozen=True)
class LocalServer:
    provider: str
    title: str
    base_url: str
    models: tuple[ListedModel, ...]


async def find_local_servers(
    providers: Providers, table: Mapping[str, Vendor]
) -> tuple[LocalServer, ...]:
    """No key is sent: any program may be listening on these ports."""

    async def look(name: str, title: str, address: str) -> LocalServer | None:
        try:
            async with asyncio.timeout(_WAIT_SECONDS):
                models = await providers.list_models(name, address, None)
        except (CallError, TimeoutError):
            return None
        return LocalServer(name, title, address, models)

    local = [(name, v.title, v.base_url) for name, v in table.items() if v.local and v.base_url]
    if local:  # the threads below must not each open a network of their own
        await asyncio.to_thread(providers.endpoint, local[0][0], None, None)
    found = await asyncio.gather(*(look(*place) for place in local))
    return tuple(server for server in found if server)
