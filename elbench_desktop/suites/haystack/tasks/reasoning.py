"""Multi-needle reasoning: the answer is in no single needle."""

from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.puzzle import Puzzle, Task, Trial

_KINDS = ("sum", "max", "chain", "mean", "min")
_AMOUNTS = (101, 999)  # small enough that reading is tested rather than arithmetic
_WORDING = {
    "en": {
        "owns": "{name} owns {value} {brand} lanterns.",
        "more": "{name} owns {value} more {brand} lanterns than {other}.",
        "fewer": "{name} owns {value} fewer {brand} lanterns than {other}.",
        "sum": "How many {brand} lanterns do the people in the text own in total? "
        "Give only the number.",
        "mean": "What is the mean number of {brand} lanterns that their owners have? "
        "Round to a whole number, halves up. Give only the number.",
        "max": "Who owns the most {brand} lanterns? Give only the name.",
        "min": "Of their owners, who has the fewest {brand} lanterns? Give only the name.",
        "chain": "How many {brand} lanterns does {name} own? Give only the number.",
    },
    "zh": {
        "owns": "{name}有{value}盏{brand}灯笼。",
        "more": "{name}的{brand}灯笼比{other}多{value}盏。",
        "fewer": "{name}的{brand}灯笼比{other}少{value}盏。",
        "sum": "文中的人一共有多少盏{brand}灯笼？只回答数字。",
        "mean": "有{brand}灯笼的人平均每人有多少盏？四舍五入到整数，只回答数字。",
        "max": "谁的{brand}灯笼最多？只回答名字。",
        "min": "在有{brand}灯笼的人中，谁的最少？只回答名字。",
        "chain": "{name}有多少盏{brand}灯笼？只回答数字。",
    },
}


def _puzzles(trial: Trial) -> list[Puzzle]:
    invent, wording = trial.invent, _WORDING[trial.language]
    kind = trial.settings.reasoning_type or _KINDS[(trial.number - 1) % len(_KINDS)]
    brand = invent.name()
    amounts = {invent.name(): invent.number(_AMOUNTS) for _ in range(trial.needle_count)}
    needles, total, other = [], 0, ""
    for name, value in amounts.items():
        form = "owns"
        if kind == "chain" and other:
            form = "fewer" if total > value else "more"
        needles.append(wording[form].format(name=name, value=value, brand=brand, other=other))
        total += -value if form == "fewer" else value
        other = name
    invent.random.shuffle(needles)
    answer = {
        "sum": str(total),
        "chain": str(total),
        "mean": str((2 * total + len(amounts)) // (2 * len(amounts))),
        "max": max(amounts, key=amounts.__getitem__),
        "min": min(amounts, key=amounts.__getitem__),
    }[kind]
    candidates = amounts if answer in amounts else map(str, amounts.values())
    return [
        Puzzle(
            needles=needles,
            question=wording[kind].format(brand=brand, name=other),
            match="word" if answer in amounts else "number",
            answers=[answer],
            decoys=[candidate for candidate in candidates if candidate != answer],
            metadata={"reasoning_type": kind},
        )
    ]


TASK = Task(
    title=lambda: tr("Combining several facts"),
    puzzles=_puzzles,
    usual_needles=3,
    placement="centered",
)
