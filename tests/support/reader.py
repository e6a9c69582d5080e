"""A reader of long-document prompts that works from their text alone."""

import re
from statistics import fmean

NOT_GIVEN = "The text does not say."

# What a reader knows of the world: a word of the question, and a sign of it in the text.
KNOWLEDGE = {
    "beekeeper": "hives", "cats": "kitten", "twin": "identical sister",
    "colour-blind": "red from green", "sleepwalker": "without ever waking", "dentist": "molars",
    "vegetarian": "no meat", "heights": "ladders, balconies", "stamp": "rare postage",
    "seasickness": "queasy", "magician": "rabbits from hats", "space": "orbiting",
    "昆虫": "蜂箱", "过敏": "起疹子", "双胞胎": "一模一样的妹妹", "色盲": "红和绿",
    "梦游": "睡着觉", "牙医": "龋齿", "素食": "鱼和肉", "恐高": "两腿发抖", "集邮": "盖过戳",
    "晕船": "甲板一摇晃", "魔术师": "变出兔子", "航天员": "绕地球",
}  # fmt: skip
NAME = r"([A-Z][a-z]{5,8}[lnrx]\b|[岚珂澜霁岫渚翎砚岑沅骊璟蘅芷崧荻泠墨栖梧漪琮]{3})"


def split(prompt):
    """The text and the question."""
    text, _, question = prompt.partition("<text>\n")[2].rpartition("\n</text>\n")
    return text, question


def read(prompt):
    return answer(*split(prompt))


def answer(text, question):
    for pattern, solve in _KINDS:
        if asked := re.match(pattern, question):
            try:
                return str(solve(text, question, *filter(None, asked.groups())))
            except (LookupError, ValueError):
                return NOT_GIVEN
    raise AssertionError(question)


def _value(text, question, topic):
    return re.findall(rf"{topic}(?: is |是)(-?\d+)", text)[-1]


def _values(text, question, topics):
    return "; ".join(_value(text, question, topic) for topic in re.split("; the |；", topics))


def _code(text, question, key):
    return re.findall(rf"{key}(?: has the value |对应的值是)([A-Z0-9]+)", text)[0]


def _count(text, question, event):
    return text.count(event)


def _ancestor(text, question):
    pairs = re.findall(rf"{NAME}(?: is the mother of |是){NAME}(?:\.|的母亲)", text)
    mothers = {child: mother for mother, child in pairs}
    name = re.search(rf"(?:above |比){NAME}", question)[1]
    for _ in range(int(re.search(r"\d+", question)[0])):
        name = mothers[name]
    return name


def _lanterns(text, question):
    owned = re.findall(rf"{NAME}(?: owns |有)(\d+)(?: \w+ lanterns\.|盏)", text)
    owns = {name: int(value) for name, value in owned}
    if asked := re.search(rf"does {NAME} own|^{NAME}有多少", question):
        links = re.findall(rf"{NAME} owns (\d+) (more|fewer) \w+ lanterns than {NAME}", text)
        chinese = re.findall(rf"{NAME}的...灯笼比{NAME}(多|少)(\d+)", text)
        links += [(name, value, way, other) for name, other, way, value in chinese]
        steps = {n: (other, int(v) * (1 if w in "more多" else -1)) for n, v, w, other in links}
        name, total = asked[1] or asked[2], 0
        while name not in owns:
            name, step = steps[name]
            total += step
        return total + owns[name]
    if re.search("total|一共", question):
        return sum(owns.values())
    if re.search("mean|平均", question):
        return int(fmean(owns.values()) + 0.5)
    return (max if re.search("most|最多", question) else min)(owns, key=owns.get)


def _person(text, question):
    (sign,) = (sign for word, sign in KNOWLEDGE.items() if word in question)
    at = text.index(sign)
    return re.findall(NAME, text[max(at - 80, 0) : at])[-1]


_KINDS = (
    (".*(?:lanterns|灯笼)", _lanterns),
    ("Give these numbers.*: the (.+)\\.|请按以下顺序.*：(.+)。", _values),
    ("Going from mother|沿着母亲", _ancestor),
    ("How many times.* that the (.+)\\?|文中有多少次写到(.+)？", _count),
    ("What value does the key (\\w+)|键(\\w{6})", _code),
    ("Going by the text|文中哪个人", _person),
    ("What is the (.+?)\\?|(.+?)是多少", _value),
)
