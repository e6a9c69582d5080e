"""The reliable reading length in teachers' words, and the verdict that it leads."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from elbench_desktop.core.figures import Length, ReadingLength, Verdict
from elbench_desktop.core.items import Part
from elbench_desktop.core.language import tr, tr_count, tr_title
from elbench_desktop.stats.haystack.reading import FEWEST
from elbench_desktop.stats.wording import MOST_NAMED, Words, first_few


def reading_words(reading: ReadingLength) -> Words:
    length, beyond, shortest = reading.length, reading.beyond, reading.shortest
    if reading.kind == "pending" or shortest is None:
        return Words(tr("not known yet"), tr("The reading length comes when the run has finished."))
    if reading.kind == "fails_short":
        text = tr(
            "It scores only {score:.0f} out of 100 on the shortest text, {size}, so it has no "
            "reliable reading length for this task.",
            score=reading.baseline,
            size=_both(shortest),
        )
        return Words(tr("fails even the short text"), text)
    if reading.kind == "too_few":
        text = tr(
            "A reading length needs {count} or more marked questions on the shortest text, and on "
            "a longer one. Add lengths, places in the text or hidden facts.",
            count=FEWEST,
        )
        return Words(tr("too few answers to tell"), text)
    if length is None:
        text = tr("Even the shortest text, {size}, is too long for it.", size=_both(shortest))
        return Words(tr("no text fits"), text)
    held = tr(
        "Up to {size}, it keeps 85% of its short-text score of {score:.0f}.",
        size=_both(length),
        score=reading.baseline,
    )
    headline = tr("at least {size}", size=_size(length))
    if beyond is None:
        cause = tr("No longer text was tested.")
    elif reading.kind == "limit":
        headline = tr("about {size}", size=_size(length))
        cause = tr("At {size} it falls short.", size=_size(beyond))
    elif reading.kind == "window":
        headline = tr("{size}, the longest that fits", size=_size(length))
        cause = tr("The next text, {size}, is more than it can take in.", size=_both(beyond))
    else:
        cause = tr("At {size}, too few answers have a mark to tell.", size=_size(beyond))
    doubt = _doubt(reading, length)
    # A limit's "about" already owns up to a range.
    if doubt and reading.kind != "limit" and not reading.nearly_always_right:
        headline = tr("possibly {size}, not yet certain", size=_size(length))
    return Words(headline, " ".join(filter(None, (held, cause, doubt))))


def pages_note(readings: Sequence[ReadingLength]) -> str:
    own = {r.own_pages for r in readings if r.length and r.length.pages is not None}
    if own == {True}:
        return tr("Pages are those of your document.")
    return tr("Where a text has no pages of its own, typical pages are counted.") if own else ""


def _doubt(reading: ReadingLength, length: Length) -> str:
    low, high = reading.low or length, reading.high
    if low == high or (reading.kind != "limit" and low == length):
        return ""
    if reading.kind != "limit":
        return tr("With this few answers, it could be as short as {low}.", low=_size(low))
    if high is None:
        return tr("It could be anywhere from {low} to beyond the longest tested.", low=_size(low))
    return tr("It could be anywhere from {low} to {high}.", low=_size(low), high=_size(high))


def _size(length: Length) -> str:
    if length.pages is None or length.pages < 1:
        return tr("{count:,} tokens", count=length.tokens)
    return tr_count("{count} page", "{count} pages", round(length.pages))


def _both(length: Length) -> str:
    if length.pages is None or length.pages < 1:
        return _size(length)
    return tr("{pages} ({count:,} tokens)", pages=_size(length), count=length.tokens)


def weakest(readings: Sequence[ReadingLength]) -> ReadingLength:
    """Of one model's tasks, the one to go by. A task that cannot tell comes last."""

    def order(reading: ReadingLength) -> tuple[bool, int, bool]:
        untold = reading.kind in ("too_few", "pending")
        return untold, reading.length.tokens if reading.length else 0, reading.kind != "limit"

    return min(readings, key=order)


def _why_no_winner(readings: Sequence[ReadingLength]) -> str:
    if all(reading.kind == "fails_short" for reading in readings):
        return tr("Every model fails even the short text, so no winner is named.")
    return tr("In this test the texts can differ from model to model, so no winner is named.")


def led_by_reading(
    on_scores: Verdict | None,
    readings: Sequence[ReadingLength],
    names: Mapping[str, str],
    parts: Mapping[str, Part],
) -> Verdict:
    """`on_scores` is None where the models need not have sat the same questions."""
    chosen = {m: weakest([r for r in readings if r.model_id == m]) for m in names}
    words = {names[m]: reading_words(reading) for m, reading in chosen.items()}
    told = any(reading.kind != "too_few" for reading in chosen.values())
    if on_scores and not told:
        return replace(on_scores, text=f"{on_scores.text}\n{next(iter(words.values())).text}")
    figures = [tr("{model}, {length}", model=m, length=w.headline) for m, w in words.items()]
    headline = tr("Reliable reading length: {figures}", figures=first_few(figures))
    several = len(readings) > len(names)
    sentences = [
        tr(
            "{model}, at its weakest task ({task}): {text}",
            model=name,
            task=tr_title(parts[chosen[m].part_id].title),
            text=words[name].text,
        )
        if several
        else tr("{model}: {text}", model=name, text=words[name].text)
        for m, name in list(names.items())[:MOST_NAMED]
    ]
    sentences.append(pages_note(readings))
    if on_scores is None and len(names) > 1:
        sentences.append(_why_no_winner(readings))
    elif on_scores and on_scores.kind != "single":
        sentences.append(tr("On scores: {verdict}.", verdict=on_scores.headline))
        sentences.append(on_scores.text)
    text = "\n".join(filter(None, sentences))
    if on_scores:
        return replace(on_scores, headline=headline, text=text)
    return Verdict(kind="single" if told else "incomplete", headline=headline, text=text)
