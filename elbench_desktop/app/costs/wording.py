"""An estimate's ranges in words, for the window and the command line."""

from elbench_desktop.core.costs import Span
from elbench_desktop.core.language import tr
from elbench_desktop.report.phrases import money_text


def calls_text(calls: Span) -> str:
    return _range(f"{calls.low:,.0f}", f"{calls.high:,.0f}")


def cost_text(usd: Span | None) -> str:
    if usd is None:
        return money_text(None)
    if not usd.high:
        return tr("free")
    if usd.low < 0.01 <= usd.high:
        return tr("up to {high}", high=money_text(usd.high))
    return _range(money_text(usd.low), money_text(usd.high))


def _duration(seconds: float) -> str:
    if seconds < 90 * 60:
        return tr("{minutes} min", minutes=max(1, round(seconds / 60)))
    return tr("{hours:,} h", hours=round(seconds / 3600))


def time_text(seconds: Span) -> str:
    if seconds.high < 60:
        return tr("under 1 min")
    if seconds.low < 60:
        return tr("up to {high}", high=_duration(seconds.high))
    return _range(_duration(seconds.low), _duration(seconds.high))


def _range(low: str, high: str) -> str:
    return low if low == high else tr("{low} to {high}", low=low, high=high)
