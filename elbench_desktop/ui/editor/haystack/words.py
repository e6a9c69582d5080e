"""The settings of a long-document test, in teachers' words."""

from elbench_desktop.core.language import tr, tr_count


def pages_text(pages: float) -> str:
    return tr_count("{count} page", "{count} pages", max(1, round(pages)))


def language_names() -> dict[str, str]:
    return {"en": tr("English"), "zh": tr("Chinese")}


def site_names() -> dict[str, str]:
    return {
        "wikipedia": tr("Wikipedia articles"),
        "arxiv": tr("Research from arXiv"),
        "paul_graham": tr("Paul Graham's essays"),
    }


def task_meanings() -> dict[str, str]:
    return {
        "s-rt": tr("One made-up fact is hidden in the text."),
        "m-rt": tr("It must give them all, in order."),
        "m-rs": tr("It must add up or compare facts that lie far apart."),
        "atc": tr("It must follow scattered links to an ancestor."),
        "counting": tr("It must say how often a sentence occurs."),
        "key-value": tr("It must pick one code from many alike."),
        "conflicting": tr("Shows which of two values it believes."),
        "distractor": tr("Similar facts surround the right one."),
        "paraphrase": tr("Matching words is no help here."),
        "absent": tr("Half of the facts are not in the text."),
    }
