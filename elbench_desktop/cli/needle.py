"""`elbench needle`."""

from typing import Annotated

import typer

from elbench_desktop.cli.haystack_choosing import Language, Seed
from elbench_desktop.cli.output import AsJson, say, say_json, say_table
from elbench_desktop.core.language import tr, tr_count
from elbench_desktop.core.paths import default_home

commands = typer.Typer(help="The facts that long-document tests hide.", no_args_is_help=True)

_TASK_OF_TYPE = {"fact": "s-rt", "factual": "s-rt", "numeric": "m-rs", "relational": "atc"}


@commands.command()
def generate(
    count: Annotated[int, typer.Option(min=1, max=100, help="How many questions.")] = 5,
    kind: Annotated[
        str, typer.Option("--type", help="factual, numeric, relational, or a task.")
    ] = "factual",
    preview: Annotated[bool, typer.Option(help="Show them.")] = True,
    language: Language = None,
    seed: Seed = 1,
    as_json: AsJson = False,
) -> None:
    """Invent facts, with their questions and answers."""
    from elbench_desktop.app.haystackbench.file import known_task
    from elbench_desktop.app.samples import sample_needles

    task = _TASK_OF_TYPE.get(kind.lower()) or known_task(kind)
    samples = sample_needles({"task": task, "language": language}, count, seed, default_home())
    if as_json:
        return say_json(samples)
    for sample in samples if preview else ():
        say("\n".join(sample.texts))
        say(tr("Question: {question}", question=sample.question))
        say(tr("Answer: {answer}", answer=sample.answer) + "\n")
    return say(tr_count("{count} question made.", "{count} questions made.", len(samples)))


@commands.command("list")
def list_needles(as_json: AsJson = False) -> None:
    """Show your own facts."""
    from elbench_desktop.app.needles import SavedNeedles

    saved = SavedNeedles(default_home()).all()
    if as_json:
        say_json([dict(needle) for needle in saved])
    elif saved:
        say_table(
            ("", tr("Name"), tr("Fact"), tr("Question"), tr("Answer")),
            ((str(i), n.name, n.text, n.question, n.answer) for i, n in enumerate(saved, start=1)),
        )
    else:
        say(tr("You have saved no facts yet. Add one with: elbench needle add"))


@commands.command()
def add(
    text: Annotated[str, typer.Option(help="The sentence to hide.")],
    question: Annotated[str, typer.Option(help="What the model is asked.")],
    answer: Annotated[str, typer.Option(help="The right answer, in the sentence's words.")],
    name: Annotated[str, typer.Option(help="What to call it in `run --needle`.")] = "",
) -> None:
    """Save a fact of your own."""
    from elbench_desktop.app.fields import validated
    from elbench_desktop.app.needles import SavedNeedles
    from elbench_desktop.core.haystack import OwnNeedle

    fields = {"text": text, "question": question, "answer": answer, "name": name}
    SavedNeedles(default_home()).add(validated(OwnNeedle, fields))
    say(tr("The fact is saved."))


@commands.command()
def remove(
    name: Annotated[str, typer.Argument(help="Its name, or its number in the list.")],
) -> None:
    """Remove a saved fact. Experiments that use it keep their copy."""
    from elbench_desktop.app.needles import SavedNeedles

    saved = SavedNeedles(default_home())
    needle = saved.named(name)
    saved.remove(needle)
    say(tr("Removed: {text}", text=needle.text))
