"""Calling adapters directly, without the engine."""

import asyncio
import os
from pathlib import Path

from elbench_desktop.core.calls import Message, Request
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.providers.keys import Keys
from elbench_desktop.providers.registry import Providers

KEY = "k3y-Zx81Qw77Lm20Pa"


def with_providers(work):
    async def run():
        home = Path(os.environ["ELBENCH_HOME"])
        providers = Providers(Keys(home), home)
        try:
            return await work(providers)
        finally:
            await providers.aclose()

    return asyncio.run(run())


def asking(text="Question?", max_tokens=1000, **fields):
    return Request(messages=(Message("user", text),), max_tokens=max_tokens, **fields)


def replies(provider, base_url, *requests, model="m", **settings):
    async def work(providers):
        spec = ModelSpec(provider=provider, base_url=base_url, model=model, **settings)
        adapter = providers.connect(spec, KEY)
        return [await adapter.complete(request) for request in requests or [asking()]]

    return with_providers(work)


def listed(provider, base_url):
    return with_providers(lambda providers: providers.list_models(provider, base_url, KEY))
