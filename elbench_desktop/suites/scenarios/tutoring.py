"""A teacher's own scenario: each of her pupils brings each of her problems to the tutor."""

from collections.abc import Iterator

from msgspec import Struct

from elbench_desktop.core import limits
from elbench_desktop.core.calls import Message
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.items import Role
from elbench_desktop.core.language import tr
from elbench_desktop.core.rubrics import Rubric, checked
from elbench_desktop.suites.languages import text_language
from elbench_desktop.suites.scenarios.scenario import END, Agent, Route, Scenario, Script

FEWEST_TUTOR_TURNS, MOST_TUTOR_TURNS = 2, 50  # with one turn, the pupil would never speak

# By the language that the teacher writes in.
_CLOSING = {
    "en": "When the lesson is over, and only then, end your turn with: {}",
    "zh": "只有在辅导结束时，才在发言的最后写上：{}",
}
_PUPIL = {
    "en": "Play this pupil, who is talking to a tutor:\n{pupil}\n\n{mistake}\n\n"
    "The first message is your own question. Change your mind only when the tutor gives you a "
    "reason that you can follow. Write only your own turn, in one to three sentences.",
    "zh": "请扮演这位正在和辅导老师对话的学生：\n{pupil}\n\n{mistake}\n\n"
    "第一条消息是你自己提的问题。只有当老师给出你能听懂的理由时，才改变想法。"
    "只写你自己的发言，一到三句话。",
}
_MISTAKE = {"en": "The pupil wrongly believes: {}", "zh": "这位学生的错误想法：{}"}


class Pupil(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str = ""  # labels the results
    description: str = ""  # for the pupil and the judge, never the tutor


class Problem(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    question: str = ""  # the pupil's first message
    mistake: str = ""  # for the pupil and the judge
    goal: str = ""  # for the judge alone


class Tutoring(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: str = ""
    instructions: str = ""  # may be left to each model's own
    tutor_turns: int = 5
    closing_words: tuple[str, ...] = ()
    pupils: tuple[Pupil, ...]
    problems: tuple[Problem, ...]
    rubric: Rubric

    @property
    def dialogues(self) -> int:
        return len(self.pupils) * len(self.problems)


def faults(tutoring: Tutoring) -> Iterator[tuple[str, str]]:
    """Each field that keeps it from running, with the cause."""
    if not tutoring.title:
        yield "title", tr("the scenario needs a name")
    if not FEWEST_TUTOR_TURNS <= tutoring.tutor_turns <= MOST_TUTOR_TURNS:
        yield (
            "tutor_turns",
            tr(
                "the tutor can have {fewest} to {most} turns",
                fewest=FEWEST_TUTOR_TURNS,
                most=MOST_TUTOR_TURNS,
            ),
        )
    if not tutoring.pupils:
        yield "pupils", tr("it needs at least one pupil")
    names: set[str] = set()
    for number, pupil in enumerate(tutoring.pupils, 1):
        if not (pupil.name and pupil.description):
            yield "pupils", tr("pupil {number} needs a name and a description", number=number)
        if pupil.name in names:
            yield "pupils", tr("two pupils are called “{name}”", name=pupil.name)
        names.add(pupil.name)
    if not tutoring.problems:
        yield "problems", tr("it needs at least one problem")
    for number, problem in enumerate(tutoring.problems, 1):
        if not problem.question:
            yield "problems", tr("problem {number} needs the pupil's question", number=number)
    if tutoring.dialogues > limits.QUESTIONS:
        yield "problems", tr("it comes to more than {limit:,} dialogues", limit=limits.QUESTIONS)
    try:
        checked(tutoring.rubric)
    except InputError as error:
        yield "rubric", str(error).rstrip(".。")


def scenario_of(tutoring: Tutoring) -> Scenario:
    language = text_language(" ".join(pupil.description for pupil in tutoring.pupils))
    words, turns = tutoring.closing_words, tutoring.tutor_turns
    closing = _CLOSING[language].format(words[0]) if words else ""
    instructions = "\n\n".join(filter(None, [tutoring.instructions, closing]))
    tutor = Agent(
        role=Role.TESTED,
        prompt=(Message("system", "{instructions}"),) if instructions else (),
        then=Route(END, words, "pupil") if words else Route("pupil"),
        keep_turns=turns,
    )
    pupil = Agent(
        role=Role.STUDENT,
        prompt=(Message("system", _PUPIL[language]),),
        then=Route("tutor"),
        keep_turns=turns,
    )
    script = Script(
        agents={"tutor": tutor, "pupil": pupil},
        first="tutor",
        opening="{question}",
        max_turns=2 * turns - 1,
    )
    return Scenario(
        script=script,
        tasks=tuple(_task(who, p, language) for p in tutoring.problems for who in tutoring.pupils),
        rubric=tutoring.rubric,
        texts={"instructions": instructions, "mistake": ""},
    )


def _task(pupil: Pupil, problem: Problem, language: str) -> dict[str, str]:
    task = {
        "name": pupil.name,
        "pupil": pupil.description,
        "question": problem.question,
        "mistake": problem.mistake and _MISTAKE[language].format(problem.mistake),
        "goal": problem.goal,
    }
    return {name: text for name, text in task.items() if text}
