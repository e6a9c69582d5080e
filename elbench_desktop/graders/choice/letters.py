"""Finding option letters in a reply: lists of them, labels, and rulings on them."""

import re
from collections.abc import Iterator

MARKUP = re.compile(r"\\(?:text|math)[a-z]{0,4}|\\[()\[\] ,;]|[*`${}\"]|__|</answer>")
NOUN = r"(?:options?|choices?|statements?|letters?|alternatives?)"
RIGHT = r"(?:correct|right|true|best|valid|closest|most (?:likely|appropriate|accurate|suitable))"
DENIAL = re.compile(r"\b(?:not|incorrect|false|wrong|cannot|neither|none)\b|n't|错误|不", re.I)
LINE_LABEL = re.compile(r"^(?:- )?[(\[]?([A-Z])(?:[.):\]、]|$)", re.MULTILINE)
_LETTER = re.compile(
    r"[(\[【]([A-Za-z])[)\]】]|([A-Z]{1,10}|[a-z])(?![A-Za-z0-9_^]|['.-][A-Za-z]\b)\)?"
)
JOINER = re.compile(
    rf"(?:[ ,;、&+]|and\b|as well as\b|{NOUN}\b|和|与|及|以及|选项|(?P<or>or\b|/|或者?)){{0,8}}+",
    re.IGNORECASE,
)
_GOES_ON_AS_A_WORD = re.compile(
    r" (?!(?:and|or|is|are|was|because|since|as|which|only|but|with|for|seems)\b)[a-z]"
)
_NEXT_WORD = re.compile(r" [A-Za-z]")
RULING = re.compile(
    r" ?(?:(?:is|are) (?:(?:also|all|both|indeed|the|only|therefore) ){0,3}"
    rf"(?:(?P<no>not\b|incorrect|false|wrong)|(?P<answer>(?:{RIGHT} )?(?:answer|choice)|{RIGHT} "
    rf"option)|{RIGHT})|项?是?(?:(?P<no_zh>不正确|错误|不对)|正确))",
    re.IGNORECASE,
)
ANY_LETTER = re.compile(r"(?<![A-Za-z0-9_^\\'.°-])(?:[(\[【][A-Za-z][)\]】]|[A-Z](?![A-Za-z0-9]))")
LABEL = re.compile(
    r"(?<![A-Za-z0-9_^\\)])[(\[]([A-Z])[)\]]|^(?:- )?([A-Z])[.):]|(?i:option|choice) ([A-Z])\b",
    re.MULTILINE,
)
HEDGE = "?"  # stands among the letters of "A or B"


def letters_at(text: str, position: int, valid: str) -> tuple[str, int]:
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
        if letters and (ruling := RULING.match(text, found.end())) and rules_out(ruling):
            break
        letters, end = letters + (HEDGE if hedged else "") + run, found.end()
        joiner = JOINER.match(text, end)
        assert joiner
        position, hedged = joiner.end(), bool(joiner["or"])
    return letters, end


def _stays_in_list(text: str, position: int) -> bool:
    return not text.startswith(("=", " =", "(", "<", ">", " <", " >"), position)


def rules_out(ruling: re.Match[str]) -> bool:
    return bool(ruling["no"] or ruling["no_zh"])


def find_rulings(text: str, valid: str) -> Iterator[tuple[int, str, re.Match[str]]]:
    """Each "B is correct" or "A and C are wrong"."""
    end = 0
    for start in ANY_LETTER.finditer(text):
        if start.start() >= end:
            letters, end = letters_at(text, start.start(), valid)
            if letters and (ruling := RULING.match(text, end)):
                yield start.start(), letters, ruling


def affirmed_labels(sentence: str, valid: str) -> str:
    """The labelled options of a sentence, such as "(B) tin and (C) lead, but not (D)"."""
    clauses = re.split(r"\b(?:but|while|whereas|because|since)\b|;|, (?=not\b)", sentence)
    return "".join(
        letter
        for clause in clauses
        if not DENIAL.search(clause)
        for label in LABEL.findall(clause)
        if (letter := "".join(label)) in valid
    )


def listed_lines(text: str, valid: str) -> str:
    letters = ""
    for line in text.split("\n"):
        label = LINE_LABEL.match(line)
        if not label or label[1] not in valid:
            break
        if not re.search(r"\b(?:incorrect|false|wrong|not correct)\b|错误|不正确", line, re.I):
            letters += label[1]
    return letters
