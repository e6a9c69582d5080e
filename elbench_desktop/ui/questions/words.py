"""Questions and the ways of reading them, in a teacher's words."""

from elbench_desktop.core.inventory import Question
from elbench_desktop.core.language import tr, tr_count


def kinds() -> dict[str, str]:
    return {
        "choice": tr("One right option"),
        "multi_choice": tr("Select all that apply"),
        "math": tr("Number or formula"),
        "short_text": tr("Short answer"),
        "open": tr("Essay"),
        "ifeval": tr("Following instructions"),
    }


def column_roles() -> dict[str, str]:
    return {
        "question": tr("The question"),
        "option": tr("One option"),
        "options": tr("All the options"),
        "wrong_option": tr("A wrong option"),
        "answer": tr("The right answer"),
        "type": tr("Kind of question"),
        "topic": tr("Topic"),
        "tolerance": tr("Allowed error"),
        "rubric": tr("Marking notes"),
        "passage": tr("Text to read first"),
        "picture": tr("A picture"),
        "id": tr("Number or code"),
        "instruction_id_list": tr("Instructions to check"),
        "kwargs": tr("Their settings"),
        "ignore": tr("Not used"),
    }


def encodings() -> dict[str, str]:
    return {
        "utf_8": tr("Unicode (UTF-8)"),
        "utf_16": tr("Unicode (UTF-16)"),
        "cp1252": tr("Western (Windows-1252)"),
        "gb18030": tr("Chinese (GB18030)"),
    }


def key_text(question: Question) -> str:
    answer = question.answer or ""
    if not isinstance(answer, str):
        return tr(" or ").join(answer)
    if question.choices:
        options = enumerate(question.choices, ord("A"))
        return "; ".join(f"{chr(code)}. {text}" for code, text in options if chr(code) in answer)
    return f"{answer} ± {question.tolerance:g}" if question.tolerance else answer


def tally(found: int, left_out: int) -> str:
    text = tr_count("{count} question found.", "{count} questions found.", found)
    if left_out:
        text += " " + tr_count("{count} is left out.", "{count} are left out.", left_out)
    return text
