"""Which options a reply picks.

The last explicit statement wins. Without one, a reply may open with its letter, rule on the options
one by one, quote an option, or name just one letter. The key plays no part in any of it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from string import ascii_uppercase

from elbench_desktop.graders.replies import boxes, evened, sentences

_USUAL_LAST_LINE = re.compile(
    r"\*{0,2}(?i:(?:the )?(?:final |correct )?answer|答案)\*{0,2}(?: ?[:：]| is |[是为])"
    r"[*( ]{0,4}([A-Z])[*).。]{0,4}"
)
_MARKUP = re.compile(r"\\(?:text|math)[a-z]{0,4}|\\[()\[\] ,;]|[*`${}\"]|__|</answer>")
_BRACKETED_LIST = re.compile(r"(?<![A-Za-z])[(\[]([A-Z](?:(?:[,、]| and)? ?[A-Z]){1,9})[)\]]")
_SPACES = re.compile(r"[^\S\n]+")
_BLANK_LINES = re.compile(r" ?\n\s*")

_NOUN = r"(?:options?|choices?|statements?|letters?|alternatives?)"
_RIGHT = r"(?:correct|right|true|best|valid|closest|most (?:likely|appropriate|accurate|suitable))"
_VERB = r"(?:is|are|would be|should be|must be|will be|seems to be|to|remains)"
_CUE = re.compile(
    rf"(?=[abcigmrstv<答正选故应])(?:(?P<firm>\banswers?(?:\(s\))? ?[:=-]|<answer>|答案 ?:)"
    rf"|\b(?P<noun>answers?|{_RIGHT} (?:{_NOUN}|ones?|match|response)|my (?:final )?choice)"
    rf"(?:\(s\))?(?:(?: [\w',-]{{1,20}}){{0,8}}? {_VERB}\b| ?:)"
    r"|\b(?:i|we)(?: will| would|'ll|'d)? (?:choose|pick|select|go with)\b"
    r"|(?:答案|正确的?(?:选项|说法)?|选项)(?:应该?|就)?(?:[是为]|有|:)"
    r"|答案|(?<!不)(?<!不应)(?<!不能)选择?(?!项))",
    re.IGNORECASE,
)
_WRONG_NOUN = re.compile(r"(?:incorrect|wrong|false|not the|other|错误的?|不)\s?$", re.IGNORECASE)
_LEAD_IN = re.compile(
    rf"(?:[\s:,-]|{_NOUN}\b|(?:the|both|only|therefore|thus|clearly|actually|definitely|"
    r"probably|likely|most|indeed|still|then)\b|选项|选){0,12}+",
    re.IGNORECASE,
)
_LETTER = re.compile(
    r"[(\[【]([A-Za-z])[)\]】]|([A-Z]{1,10}|[a-z])(?![A-Za-z0-9_^]|['.-][A-Za-z]\b)\)?"
)
_JOINER = re.compile(
    rf"(?:[ ,;、&+]|and\b|as well as\b|{_NOUN}\b|和|与|及|以及|选项|(?P<or>or\b|/|或者?)){{0,8}}+",
    re.IGNORECASE,
)
_GOES_ON_AS_A_WORD = re.compile(
    r" (?!(?:and|or|is|are|was|because|since|as|which|only|but|with|for|seems)\b)[a-z]"
)
_NEXT_WORD = re.compile(r" [A-Za-z]")
_RULING = re.compile(
    r" ?(?:(?:is|are) (?:(?:also|all|both|indeed|the|only|therefore) ){0,3}"
    rf"(?:(?P<no>not\b|incorrect|false|wrong)|(?P<answer>(?:{_RIGHT} )?(?:answer|choice)|{_RIGHT} "
    rf"option)|{_RIGHT})|项?是?(?:(?P<no_zh>不正确|错误|不对)|正确))",
    re.IGNORECASE,
)
_ANY_LETTER = re.compile(r"(?<![A-Za-z0-9_^\\'.°-])(?:[(\[【][A-Za-z][)\]】]|[A-Z](?![A-Za-z0-9]))")
_LABEL = re.compile(
    r"(?<![A-Za-z0-9_^\\)])[(\[]([A-Z])[)\]]|^(?:- )?([A-Z])[.):]|(?i:option|choice) ([A-Z])\b",
    re.MULTILINE,
)
_LINE_LABEL = re.compile(r"^(?:- )?[(\[]?([A-Z])(?:[.):\]、]|$)", re.MULTILINE)
_DENIAL = re.compile(r"\b(?:not|incorrect|false|wrong|cannot|neither|none)\b|n't|错误|不", re.I)
_DENIED_BEFORE = re.compile(rf"(?:not|n't|than|out|不是|不选|排除) ?(?:{_NOUN} )?$", re.IGNORECASE)
_ASSERTED_BEFORE = re.compile(r"\b(?:is|it's|be|option|choice) $|[是为]$", re.IGNORECASE)
_CONCLUSION = re.compile(
    r"(?:therefore|so|thus|hence|in conclusion|in summary|final)\b|所以|因此|综上", re.I
)
_NOT_A_WORD = re.compile(r"[^\w.+/<>=-]+|\.(?!\d)")
_MOST_CUES = 30
_HEDGE = "?"  # stands among the letters of "A or B"


def read_letters(reply: str, options: Sequence[str], several: bool) -> str:
    """The picked letters in order; empty when there is no pick, or the reply hedges."""
    valid = ascii_uppercase[: len(options) or 10]
    usual = _USUAL_LAST_LINE.fullmatch(reply.rstrip().rpartition("\n")[2])
    if usual and usual[1] in valid:
        return usual[1]
    text = _plain(reply)
    picked = (
        _last_statement(text, valid, options, several)
        or _unannounced(text, valid, several)
        or _quoted_option(text, options)
        or _loose_letter(text, valid)
    )
    return "" if _HEDGE in picked else "".join(sorted(set(picked)))


def _plain(reply: str) -> str:
    text = evened(reply)
    pieces, position = [], 0
    for box in boxes(text):
        between = text[position : box.start]
        joined = position and _JOINER.fullmatch(_MARKUP.sub("", between))
        pieces += [between, " " if joined else " answer: ", box.text, " "]
        position = box.end
    text = _MARKUP.sub("", "".join(pieces) + text[position:])
    text = _BRACKETED_LIST.sub(r" \1", text)
    return _BLANK_LINES.sub("\n", _SPACES.sub(" ", text)).strip()


def _letters_at(text: str, position: int, valid: str) -> tuple[str, int]:
    """The list of letters that starts at `position`, and where it ends."""
    letters, end, hedged = "", position, False
    while len(letters) < 30 and (found := _LETTER.match(text, position)):
        run = (found[1] or found[2]).upper()
        if not set(run) <= set(valid) or len(set(run)) < len(run):
            break
        if bare := found[2]:
            follows = _NEXT_WORD if bare.islower() else _GOES_ON_AS_A_WORD
            is_word = bare in ("a", "A", "i", "I") and follows.match(text, found.end())
            if is_word and not text.startswith((" and ", " or "), found.end()):
                break
            if letters and not _stays_in_list(text, found.end()):
                break
        if letters and (ruling := _RULING.match(text, found.end())) and _rules_out(ruling):
            break
        letters, end = letters + (_HEDGE if hedged else "") + run, found.end()
        joiner = _JOINER.match(text, end)
        assert joiner
        position, hedged = joiner.end(), bool(joiner["or"])
    return letters, end


def _stays_in_list(text: str, position: int) -> bool:
    return not text.startswith(("=", " =", "(", "<", ">", " <", " >"), position)


def _rules_out(ruling: re.Match[str]) -> bool:
    return bool(ruling["no"] or ruling["no_zh"])


def _rulings(text: str, valid: str) -> Iterator[tuple[int, str, re.Match[str]]]:
    """Each "B is correct" or "A and C are wrong"."""
    end = 0
    for start in _ANY_LETTER.finditer(text):
        if start.start() >= end:
            letters, end = _letters_at(text, start.start(), valid)
            if letters and (ruling := _RULING.match(text, end)):
                yield start.start(), letters, ruling


def _last_statement(text: str, valid: str, options: Sequence[str], several: bool) -> str:
    cues = list(_CUE.finditer(text))[-_MOST_CUES:]
    position, picked = -1, ""
    for cue in reversed(cues):
        if not _WRONG_NOUN.search(text[max(cue.start() - 12, 0) : cue.start()]) and (
            picked := _stated(text, cue, valid, options, several)
        ):
            position = cue.end()
            break
    # "C is the correct answer" is as explicit as "the answer is C".
    for _, letters, ruling in _rulings(text[position + 1 :], valid):
        if ruling["answer"] and not (several and picked):
            picked = letters
    return picked


def _stated(
    text: str, cue: re.Match[str], valid: str, options: Sequence[str], several: bool
) -> str:
    lead_in = _LEAD_IN.match(text, cue.end())
    assert lead_in
    rest = text[lead_in.end() : lead_in.end() + 1500]
    letters, end = _letters_at(rest, 0, valid)
    if (ruling := _RULING.match(rest, end)) and _rules_out(ruling):
        letters = ""
    sentence = next(iter(sentences(rest)), "")
    whole = _option_equal_to(sentence, options)
    if whole and len(sentence) > 2:
        return whole
    if letters and not several:
        return letters
    if not letters and not (cue["firm"] or cue["noun"]):
        return ""
    if several and _LINE_LABEL.match(rest):
        letters += _listed_lines(rest, valid)
    labels = _affirmed_labels(sentence[end if letters else 0 :], valid)
    if several:
        return letters + labels
    return labels if len(set(labels)) == 1 else ""


def _affirmed_labels(sentence: str, valid: str) -> str:
    """The labelled options of a sentence, such as "(B) tin and (C) lead, but not (D)"."""
    clauses = re.split(r"\b(?:but|while|whereas|because|since)\b|;|, (?=not\b)", sentence)
    return "".join(
        letter
        for clause in clauses
        if not _DENIAL.search(clause)
        for label in _LABEL.findall(clause)
        if (letter := "".join(label)) in valid
    )


def _listed_lines(text: str, valid: str) -> str:
    letters = ""
    for line in text.split("\n"):
        label = _LINE_LABEL.match(line)
        if not label or label[1] not in valid:
            break
        if not re.search(r"\b(?:incorrect|false|wrong|not correct)\b|错误|不正确", line, re.I):
            letters += label[1]
    return letters


def _unannounced(text: str, valid: str, several: bool) -> str:
    lines = text.split("\n")
    if closing := _trailing_lines(lines, valid):
        return closing
    listed = list(takewhile(_LINE_LABEL.match, reversed(lines)))
    heading = lines[-len(listed) - 1] if 0 < len(listed) < min(len(lines), len(valid)) else ""
    if several and _CONCLUSION.match(heading) and not _DENIAL.search(heading):
        return _listed_lines("\n".join(listed), valid)
    for sentence in reversed(sentences(text)[-2:]):
        if _CONCLUSION.match(sentence) and (labels := _affirmed_labels(sentence, valid)):
            ruled_singly = several and len(labels) == 1 and any(_rulings(sentence, valid))
            if not ruled_singly and (several or len(set(labels)) == 1):
                return labels
    opening = _only_letters(re.split(r"[.。:\n]", text, maxsplit=1)[0], valid)
    if len(opening) > 1 or (opening and len(set(_LINE_LABEL.findall(text))) < 2):
        return opening
    rulings = {
        letter: not _rules_out(ruling)
        for _, letters, ruling in _rulings(text, valid)
        for letter in letters
    }
    if upheld := "".join(letter for letter, is_right in rulings.items() if is_right):
        return upheld if several or _HEDGE in upheld else upheld[-1]
    labels = "".join(label for label in _LINE_LABEL.findall(text) if label in valid)
    if several and len(set(labels)) < len(valid):
        return _listed_lines("\n".join(filter(_LINE_LABEL.match, lines)), valid)
    # A pick may be followed by notes on every option, but a bare list of them picks nothing.
    is_pick = len(set(labels)) == 1 or (bool(_LINE_LABEL.match(text)) and labels[:2] != "AB")
    return labels[:1] if is_pick else ""


def _only_letters(line: str, valid: str) -> str:
    letters, end = _letters_at(line, 0, valid)
    return "" if line[end:].strip(" .。!") else letters


def _trailing_lines(lines: Sequence[str], valid: str) -> str:
    letters = ""
    for line in reversed(lines):
        if not (more := _only_letters(line, valid)):
            break
        letters += more
    return letters


def _words(text: str) -> str:
    return " ".join(_NOT_A_WORD.sub(" ", _MARKUP.sub("", evened(text)).casefold()).split())


def _option_equal_to(text: str, options: Sequence[str]) -> str:
    words = _words(text)
    same = [
        letter
        for letter, option in zip(ascii_uppercase, options, strict=False)
        if words and _words(option) == words
    ]
    return same[0] if same else ""


def _quoted_option(text: str, options: Sequence[str]) -> str:
    """The one option whose words stand in the last or the first sentence."""
    parts = sentences(text) if len(_LINE_LABEL.findall(text)) < 2 else []
    for sentence in parts[-1:] + parts[:1]:
        words = f" {_words(sentence)} "
        quoted = {
            own: letter
            for letter, own in zip(ascii_uppercase, map(_words, options), strict=False)
            if own and (f" {own} " in words or (not own.isascii() and own in words))
        }
        longest = max(quoted, key=len, default="")
        is_alone = longest and all(own in longest for own in quoted)
        if is_alone and not _DENIAL.search(words.replace(longest, "").replace("n t ", "n't ")):
            return quoted[longest]
    return ""


def _loose_letter(text: str, valid: str) -> str:
    """As in "It is C, a mammal": the only letter that the reply puts forward."""
    named = set()
    for start in _ANY_LETTER.finditer(text):
        before = text[max(start.start() - 20, 0) : start.start()]
        stands_out = (
            not before or _ASSERTED_BEFORE.search(before) or _LABEL.match(text, start.start())
        )
        if not stands_out:
            continue
        letters, end = _letters_at(text, start.start(), valid)
        denied = _DENIED_BEFORE.search(before) or _DENIAL.search(text[end : end + 14].split(",")[0])
        if letters and not denied:
            named.add(letters)
    return named.pop() if len(named) == 1 else ""
