"""A question file as items to run."""

from collections import Counter
from pathlib import Path

from elbench_desktop.core.experiment import QuestionsTest
from elbench_desktop.core.inventory import Ambiguity, Hints, Question
from elbench_desktop.core.items import Item, Module, Part, Role, Selection, Step
from elbench_desktop.core.language import tr
from elbench_desktop.core.seeds import digest
from elbench_desktop.suites.choices import with_options
from elbench_desktop.suites.languages import text_language
from elbench_desktop.suites.questions.bank import read_bank
from elbench_desktop.suites.rows import skipped_notes
from elbench_desktop.suites.rubric_files import STANDARD_RUBRIC, chosen_rubric
from elbench_desktop.suites.sampling import sample, sample_notes

_ANSWER_LINE = {
    "en": 'End your reply with a line of the form "ANSWER: X", where X is {}.',
    "zh": "请在最后一行按“答案：X”的格式作答，X 是{}。",
}
_WANTED = {
    "choice": {"en": "the letter of the one correct option", "zh": "唯一正确选项的字母"},
    "multi_choice": {"en": "the letters of all the correct options", "zh": "所有正确选项的字母"},
    "math": {"en": "the final number or expression alone", "zh": "最终的数值或表达式"},
    "short_text": {"en": "the answer alone, in as few words as possible", "zh": "尽量简短的答案"},
}


def hints_of(test: QuestionsTest) -> Hints:
    return Hints(
        encoding=test.encoding or "",
        columns=test.columns,
        heading_row={} if test.heading_row is None else {"": test.heading_row},
        keys_are=test.keys_are or "",
        decimal_mark=test.decimal_mark or "",
    )


def select_questions(test: QuestionsTest, seed: int, home: Path) -> Selection:
    file = test.questions.name
    rubric = chosen_rubric(home, str(test.rubric or STANDARD_RUBRIC))
    # Its own key, so that marking again by another rubric leaves the built-in tests alone.
    rubric_key = f"questions-{digest(rubric.source)[:12]}"
    bank = read_bank(test.questions, hints_of(test))
    # Files in different folders may share a name, and a sample must not depend on the folder.
    part_id = f"{file}:{digest(sorted((q.id, q.question) for q in bank.items))[:8]}"
    languages = [text_language(question.question) for question in bank.items]
    copies = Counter((question.question, question.choices) for question in bank.items)
    every = [
        question_item(
            question,
            part_id,
            language,
            rubric=rubric_key,
            repeated=copies[question.question, question.choices] > 1,
        )
        for question, language in zip(bank.items, languages, strict=True)
    ]
    items = sample(every, test.max_samples, seed)
    part = Part(
        id=part_id,
        title=test.questions.stem,
        suite="questions",
        module=Module("questions", tr("Questions")),
        source_file=file,
        language="" if "zh" not in languages else "mixed" if "en" in languages else "zh",
        weight=len(every),
        personal_data=bank.reading.personal_data,
    )
    judged = any(item.grader.needs for item in items)
    return Selection(
        parts=(part,),
        items=items,
        rubrics={rubric_key: rubric} if judged else {},
        notes=skipped_notes(file, bank.skipped)
        + tuple(_how_to_settle(file, doubt) for doubt in bank.reading.ambiguities)
        + sample_notes(file, len(items), len(every)),
    )


def _how_to_settle(file: str, doubt: Ambiguity) -> str:
    """Only for an experiment written by hand: the window asks when a file is imported."""
    return tr(
        "{file}: {question} In the experiment file, set {field} to one of: {values}.",
        file=file,
        question=doubt.question,
        field=doubt.hint,
        values=", ".join(doubt.answers),
    )


def prompt_of(question: Question) -> str:
    """The whole message that a model gets."""
    item = question_item(question, "", text_language(question.question))
    return str(item.solver.params.get("text", item.prompt))


def question_item(
    question: Question,
    part: str,
    language: str,
    *,
    rubric: str = STANDARD_RUBRIC,
    repeated: bool = False,
) -> Item:
    prompt = with_options(question.question, question.choices)
    params = {}
    if wanted := _WANTED.get(question.type):
        params["text"] = f"{prompt}\n\n{_ANSWER_LINE[language].format(wanted[language])}"
    answer = question.answer or ""
    accepted = [answer] if isinstance(answer, str) else list(answer)
    return Item(
        sample_id=question.id,
        part=part,
        prompt=prompt,
        solver=Step("question", params),
        grader=_grader(question, accepted, rubric),
        reference=accepted[0],
        topic=question.topic,
        metadata={"type": question.type},
        cluster=digest(prompt) if repeated else "",
    )


def _grader(question: Question, accepted: list[str], rubric: str) -> Step:
    match question.type:
        case "choice" | "multi_choice":
            return Step(question.type, {"options": list(question.choices)})
        case "short_text":
            return Step("short_text", {"accepted": accepted})
        case "ifeval":
            instructions = list(question.instruction_id_list)
            return Step("ifeval", {"instructions": instructions, "kwargs": list(question.kwargs)})
        case "math":
            return Step("math", {"tolerance": question.tolerance} if question.tolerance else {})
        case _:
            guidance = {"guidance": question.rubric} if question.rubric else {}
            return Step("rubric", {"rubric": rubric, **guidance}, needs=Role.JUDGE)
