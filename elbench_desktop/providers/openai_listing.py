"""The list of models in OpenAI's format, with what some vendors add to it."""

import re

from elbench_desktop.core.experiment import Price, Rates
from elbench_desktop.core.models import ListedModel
from elbench_desktop.providers.endpoint import Endpoint, Json
from elbench_desktop.providers.faults import Refusal
from elbench_desktop.providers.listing import by_id
from elbench_desktop.providers.replies import as_count, as_text, in_format_of

_WINDOWS = ("context_length", "max_context_length", "context_window", "max_model_len", "n_ctx")
_RATES = {"input": "prompt", "output": "completion", "cached_input": "input_cache_read"}


async def list_models(endpoint: Endpoint) -> tuple[ListedModel, ...]:
    vendor = endpoint.vendor
    if endpoint.has_key and vendor.key_check:
        await _check_key(endpoint)
    listing = await endpoint.look_up("/models")
    with in_format_of("OpenAI"):
        return by_id(
            _listed(entry, priced=bool(vendor.billed_field))
            for entry in listing["data"] or ()
            if not (vendor.other_models and re.search(vendor.other_models, entry["id"]))
        )


async def _check_key(endpoint: Endpoint) -> None:
    try:
        await endpoint.call(endpoint.vendor.key_check)
    except Refusal as refusal:
        if refusal.status == 401:
            raise refusal.error(endpoint.base_url) from None


def _listed(entry: Json, priced: bool) -> ListedModel:
    facts = (entry.get("meta") or {}) | (entry.get("top_provider") or {}) | entry
    return ListedModel(
        id=as_text(entry["id"]),
        title=as_text(entry.get("name")),
        context_window=next(filter(None, (as_count(facts.get(name)) for name in _WINDOWS)), None),
        max_output=as_count(facts.get("max_completion_tokens")) or None,
        # Other servers have a field of this name too, in units of their own.
        price=_price(entry.get("pricing") or {}) if priced else None,
    )


def _price(pricing: Json) -> Price | None:
    try:
        above = {
            int(tier["min_prompt_tokens"]): Rates(**_per_million(pricing | tier))
            for tier in pricing.get("overrides") or ()
            if tier.get("min_prompt_tokens")
        }
        return Price(**_per_million(pricing), above=above)
    except (ValueError, TypeError):  # a router that picks the model gives -1
        return None


def _per_million(pricing: Json) -> dict[str, float]:
    given = {ours: pricing.get(theirs) for ours, theirs in _RATES.items()}
    return {name: round(float(usd) * 1e6, 9) for name, usd in given.items() if usd is not None}
