"""The small pieces of rich text from which pages of answers are built."""

from elbench_desktop.core.items import Item
from elbench_desktop.core.marks import Grade
from elbench_desktop.ui.results.answer_words import Mark, mark_of
from elbench_desktop.ui.results.markup import Look, Typesetter, plain

LINE = 300  # characters of a name or a label
NOTE = 2_000


def heading(text: str) -> str:
    return f'<p class="speaker">{plain(text, LINE)}</p>'


def muted(text: str) -> str:
    return f'<p class="muted">{plain(text, NOTE)}</p>'


def box(html: str, colour: str) -> str:
    return (
        f'<table width="100%" cellspacing="0" cellpadding="7" bgcolor="{colour}">'
        f"<tr><td>{html}</td></tr></table>"
    )


def key_html(text: str, item: Item, setter: Typesetter) -> str:
    """The key of a maths question is LaTeX without its dollar signs."""
    if item.grader.kind == "math" and "\\" in text and len(text) < LINE:
        return setter.formula(text.strip("$ "), written=text, inline=True)
    return plain(text, NOTE)


def mark_colour(grade: Grade | None, look: Look) -> str:
    return {Mark.RIGHT: look.right, Mark.WRONG: look.wrong}.get(mark_of(grade), look.unmarked)
