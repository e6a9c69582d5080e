"""What is known of a model without asking anyone: its vendor's defaults and its list price."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from elbench_desktop.core.experiment import Experiment, ModelSpec, Price, Rates, with_each_model
from elbench_desktop.core.network.hosts import is_loopback
from elbench_desktop.providers.vendors import Vendor, vendors

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo, ModelPrice

_FREE = Price(input=0, output=0)
_NEVER_CACHED = 1023  # tokens; OpenAI caches a longer prompt unasked, and may charge for that


def completed(spec: ModelSpec, home: Path) -> ModelSpec:
    """The user's values win. No window is filled in: see `listed_window`."""
    if spec.simulated or not (vendor := vendors(home).get(spec.provider)):
        return spec
    return spec.model_copy(
        update={
            "price": spec.price or (_FREE if vendor.local else _list_price(spec, vendor)),
            "token_ratio": spec.token_ratio or vendor.token_ratio,
            "max_concurrency": spec.max_concurrency or vendor.max_concurrency,
        }
    )


def with_completed_models(experiment: Experiment, home: Path) -> Experiment:
    def complete(spec: ModelSpec) -> ModelSpec:
        limits = experiment.providers.get(spec.provider)
        chosen = {"max_concurrency": spec.max_concurrency}
        return completed(spec, home).model_copy(
            update=chosen if limits and limits.max_concurrency else {}
        )

    return with_each_model(experiment, complete)


def listed_window(spec: ModelSpec, home: Path) -> int | None:
    """For showing only. It may include the reply or be out of date, so nothing is cut by it."""
    vendor = None if spec.simulated else vendors(home).get(spec.provider)
    entry = _entry(spec, vendor) if vendor else None
    return entry.context_window if entry else None


def _entry(spec: ModelSpec, vendor: Vendor) -> "ModelInfo | None":
    if not vendor.prices_id:
        return None
    from genai_prices.data_snapshot import get_snapshot

    try:
        seller, entry = get_snapshot().find_provider_model(spec.model, None, vendor.prices_id, None)
    except LookupError:
        return None
    address = spec.base_url
    # Another host sets its own prices. A relay on this computer adds nothing to the vendor's.
    is_vendors = (
        address in (None, vendor.base_url)
        or is_loopback(urlsplit(address or "").hostname or "")
        or re.match(seller.api_pattern, address or "")
    )
    return entry if is_vendors else None


def _list_price(spec: ModelSpec, vendor: Vendor) -> Price | None:
    if not (entry := _entry(spec, vendor)):
        return None
    # Some vendors charge by the time of day, and a run may outlast the cheap hours.
    now = datetime.now(UTC)
    listings = (entry.get_prices(now + timedelta(hours=hours)) for hours in range(24))
    caches_unasked = vendor.prices_id in ("openai", "azure") or entry.id.startswith("openai/")
    prices = [_price(each, caches_unasked) for each in {id(x): x for x in listings}.values()]
    dearest = max(filter(None, prices), key=lambda price: price.input + price.output, default=None)
    return dearest or (_FREE if spec.model.endswith(":free") else None)


def _price(listing: "ModelPrice", caches_unasked: bool) -> Price | None:
    """None unless tokens in and out are what is charged for."""
    units = {name: rate for name, rate in vars(listing).items() if rate is not None}
    if not {"input_mtok", "output_mtok"} <= units.keys() or "requests_kcount" in units:
        return None

    def rates(tokens: int) -> dict[str, Any]:
        at = {name: _rate(rate, tokens) for name, rate in units.items() if name.endswith("_mtok")}
        writes = caches_unasked and tokens > _NEVER_CACHED
        return {
            "input": max(at["input_mtok"], at.get("cache_write_mtok", 0) if writes else 0),
            "output": max(at["output_mtok"], at.get("output_reasoning_mtok", 0)),
            "cached_input": at.get("cache_read_mtok"),
        }

    starts = {tier.start for rate in units.values() for tier in getattr(rate, "tiers", ())}
    if caches_unasked and "cache_write_mtok" in units:
        starts.add(_NEVER_CACHED)
    return Price(**rates(0), above={start: Rates(**rates(start + 1)) for start in sorted(starts)})


def _rate(rate: Any, tokens: int) -> float:
    reached = [tier.price for tier in getattr(rate, "tiers", ()) if tokens > tier.start]
    return float(reached[-1] if reached else getattr(rate, "base", rate))
