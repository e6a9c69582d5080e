"""A model's price and size, as the page shows them."""

from elbench_desktop.core.experiment import ModelSpec, Price
from elbench_desktop.core.language import tr


def rate_text(usd: float | None) -> str:
    if usd is None:
        return tr("Unknown")
    if usd == 0:
        return tr("Free")
    return f"${usd:,.2f}" if usd >= 1 or round(usd, 2) == round(usd, 6) else f"${usd:.3g}"


def window_text(tokens: int | None) -> str:
    return tr("Unknown") if tokens is None else tr("{count} tokens", count=f"{tokens:,}")


def _price_text(price: Price | None) -> str:
    if price is None:
        return tr("Price unknown")
    if price.input == price.output == 0:
        return tr("Free")
    return tr(
        "{reading} to read and {writing} to write a million tokens",
        reading=rate_text(price.input),
        writing=rate_text(price.output),
    )


def details(spec: ModelSpec) -> str:
    parts = [_price_text(spec.price)]
    if spec.context_window:
        parts.append(tr("Reads up to {tokens}", tokens=window_text(spec.context_window)))
    if spec.system_prompt:
        parts.append(tr("Has your instructions"))
    return "  ·  ".join(parts)


def no_password_store() -> str:
    return tr(
        "This computer has no password store that the app can use, so the key is kept only until "
        "you close the app. Keep a copy in a safe place, and paste it here again next time."
    )
