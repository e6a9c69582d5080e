"""Paraphrase: the question shares almost no words with its needle, so matching words fails.

Other invented people are hidden too, so the one strange name is no clue.
"""

from elbench_desktop.core.language import tr
from elbench_desktop.suites.haystack.puzzle import Puzzle, Task, Trial

# What the text says of someone, and what the question calls that. Model-written.
_CLUES = {
    "en": (
        ("tends forty hives and sells what they yield", "works as a beekeeper"),
        ("breaks out in a rash after petting any kitten", "is allergic to cats"),
        ("was born ten minutes before her identical sister", "is a twin"),
        ("cannot tell red from green", "is colour-blind"),
        ("wanders about at night without ever waking", "is a sleepwalker"),
        ("fills cavities and pulls molars all week", "works as a dentist"),
        ("has eaten no meat or fish since childhood", "is a vegetarian"),
        ("trembles on ladders, balconies and cliff paths", "is afraid of heights"),
        ("fills albums with rare postage from old envelopes", "is a stamp collector"),
        ("turns queasy whenever the deck begins rolling", "suffers from seasickness"),
        ("pulls rabbits from hats for paying audiences", "works as a magician"),
        ("spent six months aboard an orbiting station", "has been to space"),
    ),
    "zh": (
        ("照看着四十个蜂箱，靠卖蜜过活", "以养殖昆虫为业"),
        ("一摸小猫就浑身起疹子", "对宠物过敏"),
        ("比长得一模一样的妹妹早出生十分钟", "是双胞胎之一"),
        ("分不清红和绿", "是色盲"),
        ("夜里常睡着觉满屋子走动", "有梦游的毛病"),
        ("整天给病患补龋齿、拔智齿", "是牙医"),
        ("从小就不沾鱼和肉", "是素食者"),
        ("一上梯子或靠近悬崖就两腿发抖", "有恐高症"),
        ("把旧信封上盖过戳的小画片攒了好几册", "爱好集邮"),
        ("甲板一摇晃就想吐", "容易晕船"),
        ("常在台上从空帽子里变出兔子", "是魔术师"),
        ("在绕地球飞行的舱里住过半年", "当过航天员"),
    ),
}
_SENTENCE = {"en": "{} {}.", "zh": "{}{}。"}
_QUESTION = {
    "en": "Going by the text, which person {}? Give only the name.",
    "zh": "文中哪个人最可能{}？只回答名字。",
}


def _puzzles(trial: Trial) -> list[Puzzle]:
    clues = trial.invent.random.sample(_CLUES[trial.language], trial.needle_count)
    names = [trial.invent.name() for _ in clues]
    needle, *lookalikes = map(_SENTENCE[trial.language].format, names, (said for said, _ in clues))
    return [
        Puzzle(
            needles=[needle],
            lookalikes=lookalikes,
            question=_QUESTION[trial.language].format(clues[0][1]),
            match="word",
            answers=names[:1],
            decoys=names[1:],
        )
    ]


TASK = Task(
    title=lambda: tr("Finding a fact asked in other words"),
    puzzles=_puzzles,
    usual_needles=4,
    most_needles=len(_CLUES["en"]),
)
