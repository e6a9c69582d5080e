import asyncio

import pytest

from elbench_desktop.graders.registry import Graders


@pytest.fixture(scope="module")
def graders():
    """Shared, since its maths worker takes a second to start."""
    shared = Graders({})
    yield shared
    asyncio.run(shared.aclose())
