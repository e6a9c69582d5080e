"""What the Answer dock says about a long text and the facts hidden in it."""

from elbench_desktop.core.items import Item, Part
from elbench_desktop.core.language import tr
from elbench_desktop.core.marks import Grade


def text_size(item: Item, part: Part) -> str:
    """Empty unless the question is about a long text."""
    tokens = item.metadata.get("context_length")
    if part.suite != "haystack" or not tokens:
        return ""
    if not part.tokens_per_page:
        return tr("Length of the text: {tokens:,} tokens", tokens=tokens)
    return tr(
        "Length of the text: {tokens:,} tokens, about {pages:,} pages",
        tokens=tokens,
        pages=max(1, round(tokens / part.tokens_per_page)),
    )


def needle_titles(item: Item, count: int) -> list[str]:
    """A heading for each of `count` excerpts, which come in the order of the text."""
    depths = sorted(item.metadata.get("actual_depths") or ())
    titles = [
        tr("Hidden sentence {number} of {count}", number=number, count=count)
        if count > 1
        else tr("The hidden sentence")
        for number in range(1, count + 1)
    ]
    if len(depths) != count:
        return titles
    return [
        tr("{sentence}, {depth:.1%} of the way in", sentence=title, depth=depth)
        for title, depth in zip(titles, depths, strict=True)
    ]


def task_note(item: Item, grade: Grade) -> str:
    """Which of two conflicting values was chosen, or that the fact was left out on purpose."""
    if item.metadata.get("absent"):
        return tr("The fact asked for is not in the text. The right reply is to say so.")
    return {
        "first": tr("It chose the value that comes first in the text."),
        "last": tr("It chose the value that comes last in the text."),
        "both": tr("It gave both of the conflicting values."),
        "neither": tr("It gave neither of the conflicting values."),
    }.get(grade.details.get("chose", ""), "")
