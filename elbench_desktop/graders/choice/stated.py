"""A pick that the reply announces, as in "the answer is B"."""

import re
from collections.abc import Sequence

from elbench_desktop.graders.choice.letters import (
    LINE_LABEL,
    NOUN,
    RIGHT,
    RULING,
    affirmed_labels,
    find_rulings,
    letters_at,
    listed_lines,
    rules_out,
)
from elbench_desktop.graders.choice.quoted import option_equal_to
from elbench_desktop.graders.replies import sentences

_VERB = r"(?:is|are|would be|should be|must be|will be|seems to be|to|remains)"
_CUE = re.compile(
    rf"(?=[abcigmrstv<答正选故应])(?:(?P<firm>\banswers?(?:\(s\))? ?[:=-]|<answer>|答案 ?:)"
    rf"|\b(?P<noun>answers?|{RIGHT} (?:{NOUN}|ones?|match|response)|my (?:final )?choice)"
    rf"(?:\(s\))?(?:(?: [\w',-]{{1,20}}){{0,8}}? {_VERB}\b| ?:)"
    r"|\b(?:i|we)(?: will| would|'ll|'d)? (?:choose|pick|select|go with)\b"
    r"|(?:答案|正确的?(?:选项|说法)?|选项)(?:应该?|就)?(?:[是为]|有|:)"
    r"|答案|(?<!不)(?<!不应)(?<!不能)选择?(?!项))",
    re.IGNORECASE,
)
_WRONG_NOUN = re.compile(r"(?:incorrect|wrong|false|not the|other|错误的?|不)\s?$", re.IGNORECASE)
_LEAD_IN = re.compile(
    rf"(?:[\s:,-]|{NOUN}\b|(?:the|both|only|therefore|thus|clearly|actually|definitely|"
    r"probably|likely|most|indeed|still|then)\b|选项|选){0,12}+",
    re.IGNORECASE,
)
_MOST_CUES = 30


def last_statement(text: str, valid: str, options: Sequence[str], several: bool) -> str:
    cues = list(_CUE.finditer(text))[-_MOST_CUES:]
    position, picked = -1, ""
    for cue in reversed(cues):
        if not _WRONG_NOUN.search(text[max(cue.start() - 12, 0) : cue.start()]) and (
            picked := _stated(text, cue, valid, options, several)
        ):
            position = cue.end()
            break
    # "C is the correct answer" is as explicit as "the answer is C".
    for _, letters, ruling in find_rulings(text[position + 1 :], valid):
        if ruling["answer"] and not (several and picked):
            picked = letters
    return picked


def _stated(
    text: str, cue: re.Match[str], valid: str, options: Sequence[str], several: bool
) -> str:
    lead_in = _LEAD_IN.match(text, cue.end())
    assert lead_in
    rest = text[lead_in.end() : lead_in.end() + 1500]
    letters, end = letters_at(rest, 0, valid)
    if (ruling := RULING.match(rest, end)) and rules_out(ruling):
        letters = ""
    sentence = next(iter(sentences(rest)), "")
    whole = option_equal_to(sentence, options)
    if whole and len(sentence) > 2:
        return whole
    if letters and not several:
        return letters
    if not letters and not (cue["firm"] or cue["noun"]):
        return ""
    if several and LINE_LABEL.match(rest):
        letters += listed_lines(rest, valid)
    labels = affirmed_labels(sentence[end if letters else 0 :], valid)
    if several:
        return letters + labels
    return labels if len(set(labels)) == 1 else ""
