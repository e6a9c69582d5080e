"""Work on a text stays on the event loop only while it is quicker than a change of thread."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

# Characters that take about a millisecond.
COPYING = 200_000  # joining, encoding or hashing
READING = 4_000  # searching with many patterns


async def in_thread_if(
    is_long: bool, work: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Result:
    return await asyncio.to_thread(work, *arguments) if is_long else work(*arguments)
