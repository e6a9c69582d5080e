"""A file that looks like pupils' personal data is not sent until the user has said so."""

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import in_a_list, tr
from elbench_desktop.core.runs import Plan


def personal_data_question(plan: Plan) -> str:
    """Empty when there is nothing to ask."""
    if files := [part.source_file for part in plan.parts.values() if part.personal_data]:
        return tr(
            "{files} looks like it holds pupils' personal data, such as names or email "
            "addresses. Its questions would go to the companies that run the models. Send them?",
            files=in_a_list(files),
        )
    return ""


def refuse_personal_data(plan: Plan) -> None:
    if question := personal_data_question(plan):
        advice = tr(
            "Nothing was sent. Remove the details from the file, or agree with --yes "
            "(yes=True in Python)."
        )
        raise InputError(f"{question} {advice}")
