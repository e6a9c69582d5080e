"""What the review says about long-document tests."""

from elbench_desktop.core.items import Item
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.runs import Plan
from elbench_desktop.engine.room import fits
from elbench_desktop.ui.editor.haystack.words import pages_text


def _length(item: Item) -> int:
    return int(item.metadata["context_length"])


def _pages(plan: Plan, item: Item) -> str:
    return pages_text(_length(item) / plan.parts[item.part].tokens_per_page)


def window_lines(plan: Plan) -> list[str]:
    """For each model, the texts that it will not be sent."""
    texts = [item for item in plan.items if item.long_input_tokens]
    lines = []
    for spec in plan.experiment.models if texts else ():
        skipped = [item for item in texts if not fits(spec, item)]
        if skipped:
            lines.append(
                tr_count(
                    "{model} cannot take {pages} or more. {count} question is skipped, at no cost.",
                    "{model} cannot take {pages} or more. {count} questions are skipped, "
                    "at no cost.",
                    len(skipped),
                    model=spec.id,
                    pages=_pages(plan, min(skipped, key=_length)),
                )
            )
        elif spec.context_window or spec.simulated:
            pages = _pages(plan, max(texts, key=_length))
            lines.append(tr("{model} can take all {pages}.", model=spec.id, pages=pages))
        else:
            lines.append(
                tr(
                    "The app does not know how much {model} can take, so it skips nothing. If you "
                    "know, fill in “Most it can read” in the model's settings.",
                    model=spec.id,
                )
            )
    return lines
