"""Which of the values in a reply it stands by. The key plays no part in it."""

import re
from bisect import bisect_right
from collections.abc import Collection, Sequence
from typing import NamedTuple

from elbench_desktop.graders.replies import Span, evened, set_apart
from elbench_desktop.graders.short_text import words_of

_NEAR = 60  # characters
_DECORATION = re.compile(r"\*\*|(?<!\d)\*|\*(?! ?\d)|[`\"「」${}#]|(?<!\w)_+|_+(?!\w)|\\[a-z]*")
_BOLD = re.compile(r"\*\*([^*\n]{1,200})\*\*")
_LIST_MARK = re.compile(r"(?:^ {0,8}(?:\(?[0-9]{1,2}(?:[.)] |[)、])|[-•] ))(?= *\S)", re.M)
_SENTENCE_END = re.compile(r"(?<![:\n])\n|[。!?]|\.(?!\d)")
_CLAUSE_END = re.compile(
    _SENTENCE_END.pattern + r"|[;()—]|,(?!\d)|(?=\b(?:but|while|whereas|because|since)\b)"
)
_DENIED_BEFORE = re.compile(
    r"(?:\b(?:not|never|cannot|neither|nor|rather than|instead of)|n't)"
    r"(?: +(?:be|equal|to|the|number|value|actually|exactly|say|state|mention|contain|find))*"
    r"[ :]*\Z|(?:(?<!是)不是|不为|并非|而非|不等于|不可能是|没有提到|未提及) *\Z",
    re.I,
)
_DENIED_AFTER = re.compile(
    r" ?(?:(?:is|was)(?: not|n't) (?:the|it|correct|right)\b|(?:is|was) (?:wrong|incorrect)"
    r"|不是|不对|是错)",
    re.I,
)
_CHOICE = re.compile(
    r"[\s,(]*(?:or(?: maybe| perhaps)?|and|[/、和-]|或者?是?|还是)\s*|[,;\s]+", re.I
)
_HEDGE = re.compile(r"\b(?:or|may|maybe|might|could|perhaps|possibly)\b|或|可能|也许", re.I)
_ASIDE = re.compile(
    r"\b(?:other|another|different|similar|unrelated|confused?|belongs?|refers?|distractor|decoy"
    r"|whereas|while|through|via|because|since|only (?:gives|mentions|lists))\b"
    r"|另|其他|别的|属于|混淆|干扰|无关|因为|通过|只(?:提到|给出)",
    re.I,
)
_PASSING = re.compile(
    r"(?<=\b[Ii]n )[12]\d{3}\b|\d{4} ?年|(?:[Oo]nce|twice) (?:in|at|near)\b|一[次处]在"
)
_OPERATOR_BEFORE = re.compile(r"(?:[+×*÷]|\d ?/|\d -|plus|divided by|加上?|除以|[^最][多少]) ?\Z")
_OPERATOR_AFTER = re.compile(
    r"\)? ?(?:[+×*÷加→]|->|more|fewer|plus|divided|除以|[/-] ?[\d.]+ ?[=≈])"
)
_ANNOUNCED = re.compile(
    r"\banswer(?: is\b| should be\b| ?[:=])|\b(?:correction|wait|i mean|on second thought"
    r"|sorry)\b|(?:[.!,\n] ?|\bit(?:'s| is) )actually\b|\bno,"
    r"|答案|答:|更正|不对|等等,|其实|实际上|应该是",
    re.I,
)
_CONCLUDED = re.compile(
    r"\b(?:so|therefore|thus|hence|total|altogether|sum|mean|average|highest|largest|lowest"
    r"|smallest|adding|most|fewest|i(?:'ll| will| would)? (?:choose|go with))\b"
    r"|[=≈共]|所以|因此|总和|之和|相加|合计|平均|等于|最[大小多少高低]",
    re.I,
)
_RESULT = re.compile(r"(?:[=≈是为得]|等于|得到|\b(?:is|gives|equals|makes|gets?)):? ?\Z")
_IS_THE_ANSWER = re.compile(r",? is the (?:\w+ )?answer|就?是答案")
_BETWEEN_GUESSES = re.compile(r"[ $,、]*(?:or|and|或|和)?[ $]*")
_ABSENT = re.compile(
    r"(?:\bnot|n't|\bnever|\bcannot|\bunable to|\bnowhere)(?: \w+){0,2} (?:say|said|stat|mention"
    r"|giv|provid|specif|contain|includ|appear|f[iou]+nd|list|present|availab|determin|record|tell)"
    r"|(?:\bnot|n't) in the\b|\bno (?:\w+ ){0,3}(?:mention|information|record|reference|such"
    r"|given|stated|provided|listed|mentioned|found)|\bthere is no\b|\A\W*(?:unknown|none|n/a)\W*\Z"
    r"|(?:没有?|未|无法|不曾)[^,。]{0,8}(?:提|说|给出|找到|记载|出现|写|确定|得知|包含|信息)|找不到|文中(?:没有|无)",
    re.I,
)


class Mention(NamedTuple):
    value: str
    start: int
    sentence: Span
    clause: str
    chain: int  # shared by values that are listed together or offered as alternatives
    is_aside: bool
    is_result: bool  # it follows "is" or an equals sign
    is_answer: bool  # "is the answer" follows it


def without_markup(reply: str) -> str:
    """Without its markup. What stood in a box or answer tag is announced as the answer."""
    text = evened(re.sub("，(?=[0-9])", ", ", reply)).replace("{,}", ",").replace("\r", "")
    text = _with_boxes_announced(text)
    text = re.sub(r"\\frac\{([^{}]{1,200})\}\{([^{}]{1,20})\}", r"\1 ÷ \2", text)
    text = _DECORATION.sub("", text.replace("\\approx", "≈").replace("\\times", "×"))
    return _LIST_MARK.sub("", re.sub(r"[ \t]+", " ", text)).strip()


def _with_boxes_announced(text: str) -> str:
    """Boxes side by side make one answer, so that boxing several guesses earns nothing."""
    parts, position = [], 0
    for start, end, inner in set_apart(text):
        between = text[position:start]
        is_beside = position and len(between) < _NEAR and _BETWEEN_GUESSES.fullmatch(between)
        parts.append(f", {inner}" if is_beside else f"{between} answer: {inner}")
        position = end
    return "".join(parts) + text[position:]


def in_bold(reply: str) -> list[str]:
    return [without_markup(bold) for bold in _BOLD.findall(reply)]


def says_absent(text: str) -> bool:
    return bool(_ABSENT.search(text))


def mentions(text: str, values: Sequence[Span]) -> list[Mention]:
    """The values that the reply does not take back or merely calculate with."""
    sentences, clauses = _cuts(text, _SENTENCE_END), _cuts(text, _CLAUSE_END)
    found: list[Mention] = []
    denied: dict[str, int] = {}
    chain, previous_end = 0, 0
    for start, end, value in values:
        near = max(start - _NEAR, 0)
        is_listed = bool(previous_end and _CHOICE.fullmatch(text, previous_end, start))
        chain, previous_end = chain + (not is_listed), end
        if _DENIED_BEFORE.search(text, near, start) or _DENIED_AFTER.match(text, end):
            denied[value] = start
        elif not (_OPERATOR_BEFORE.search(text, near, start) or _OPERATOR_AFTER.match(text, end)):
            clause = _around(text, clauses, start)
            is_bracketed = text[clause.start - 1 : clause.start] == "("
            set_aside = is_bracketed or _ASIDE.search(clause.text) or _PASSING.match(text, start)
            is_aside = bool(set_aside) and not _HEDGE.search(clause.text)
            sentence = _around(text, sentences, start)
            signs = bool(_RESULT.search(text, near, start)), bool(_IS_THE_ANSWER.match(text, end))
            found.append(Mention(value, start, sentence, clause.text, chain, is_aside, *signs))
    return [mention for mention in found if mention.start > denied.get(mention.value, -1)]


def chosen(
    text: str, found: Sequence[Mention], question: str, bold: Collection[str], candidates: int
) -> list[str]:
    """The answer, by the plainest sign that the reply gives. Several when it does not choose."""
    main = [mention for mention in found if not mention.is_aside]
    found = main if main or says_absent(text) else found
    if len(_values(found)) < 2:
        return _values(found)
    picked = (
        [m for m in found[-1:] if m.is_answer]
        or _announced(text, found)
        or [m for m in found[-1:] if m.sentence.end >= len(text) and _is_bare(m, m.sentence.text)]
        or [m for m in found[:1] if not m.start and _is_bare(m, m.clause)]
        or [m for m in found if m.value in bold and len(bold) == 1]
        or _concluded(found)
        or _on_topic(found, question, candidates)
    )
    chains = {mention.chain for mention in picked}
    doubts = [m for m in found if m.start > picked[-1].start and _HEDGE.search(m.clause)]
    return _values([m for m in found if m.chain in chains] + doubts)


def listed(found: Sequence[Mention], count: int) -> list[str]:
    """The last whole list; else every value, where it was last given."""
    by_sentence: dict[int, list[Mention]] = {}
    for mention in found:
        by_sentence.setdefault(mention.sentence.start, []).append(mention)
    whole = [group for group in by_sentence.values() if len(_values(group)) >= max(count, 2)]
    last = whole[-1] if whole else found
    main = [mention for mention in last if not mention.is_aside]
    return _values((main if len(_values(main)) >= count else last)[::-1])[::-1]


def _announced(text: str, found: Sequence[Mention]) -> list[Mention]:
    for cue in reversed(list(_ANNOUNCED.finditer(text, 0, found[-1].start))[-20:]):
        after = [mention for mention in found if mention.start >= cue.end()]
        # "Wait, that is wrong. It is 42": a correction may run on into the next sentence.
        if after and after[0].sentence.start <= cue.end() + _NEAR:
            sentence = [mention for mention in after if mention.sentence == after[0].sentence]
            return _concluded(sentence) or sentence[:1]
    return []


def _concluded(found: Sequence[Mention]) -> list[Mention]:
    for sentence in reversed(dict.fromkeys(mention.sentence for mention in found)):
        if _CONCLUDED.search(sentence.text):
            own = [mention for mention in found if mention.sentence == sentence]
            marked = [mention for mention in own if _CONCLUDED.search(mention.clause)] or own
            last = [mention for mention in marked if mention.clause == marked[-1].clause]
            return [mention for mention in last if mention.is_result][-1:] or last[:1]
    return []


def _on_topic(found: Sequence[Mention], question: str, candidates: int) -> list[Mention]:
    """Those in the clause closest to the question, unless the reply just lists all there are."""
    if 2 < candidates <= len(_values(found)):
        return list(found)
    asked = set(words_of(question))
    shared = {text: len(asked & set(words_of(text))) for text in {m.clause for m in found}}
    most = max(shared.values())
    return [mention for mention in found if shared[mention.clause] == most or most < 2]


def _is_bare(mention: Mention, text: str) -> bool:
    """Whether `text` is the value and at most a unit, as in "7 times"."""
    words, own = words_of(text), words_of(mention.value)
    return words[:1] == own[:1] and len(words) <= len(own) + 1


def _values(found: Sequence[Mention]) -> list[str]:
    return list(dict.fromkeys(mention.value for mention in found))


def _cuts(text: str, boundary: re.Pattern[str]) -> list[int]:
    return [0, *(cut.end() for cut in boundary.finditer(text)), len(text) + 1]


def _around(text: str, cuts: Sequence[int], position: int) -> Span:
    index = bisect_right(cuts, position)
    start, end = cuts[index - 1], cuts[index]
    return Span(start, end, text[start : min(end, start + 500)])
