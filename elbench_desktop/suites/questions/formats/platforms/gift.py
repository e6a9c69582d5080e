"""Moodle's GIFT format: `::title:: question {=right ~wrong}`, with empty lines between."""

import re
from collections.abc import Iterator
from decimal import Decimal
from string import ascii_uppercase as LETTERS

from msgspec.structs import replace

from elbench_desktop.core.files import decode
from elbench_desktop.core.inventory import Hints, Question, Skipped
from elbench_desktop.core.language import tr
from elbench_desktop.suites.choices import true_or_false
from elbench_desktop.suites.questions.fields import read_question
from elbench_desktop.suites.questions.formats import Found
from elbench_desktop.suites.questions.formats.platforms.html_text import BLANK
from elbench_desktop.suites.questions.formats.platforms.moodle_text import moodle_text
from elbench_desktop.suites.rows import BadRow, Row

# While a question is taken apart, lone surrogates (in no decoded text) stand for escaped signs.
_HIDDEN = {sign: chr(0xD800 + number) for number, sign in enumerate("\\:#={}~n")}
_SHOWN = {ord(code): "\n" if sign == "n" else sign for sign, code in _HIDDEN.items()}
_ESCAPE = re.compile(r"\\([\\:#={}~]|n(?!(?:eq|abla|otin|leq|geq)\b))")  # \neq is LaTeX
# Each begins with one fixed character, or searching a large file would hold up the window.
_LINE_SIGNS = re.compile(r"\n(?:\$CATEGORY:|::[^\n]{1,200}::)")
_ANSWER_SIGNS = re.compile(
    r"\{(?:(?<![\\^_]\{)\s*+(?:[=~][^{}]*+|#[-\d\s=][^{}]*+|(?:TRUE|FALSE)(?:#[^{}]*+)?)\}"
    r"|(?<=[ .?!。？]\{)[TF]?\} *$)",
    re.MULTILINE,
)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_WEIGHT = re.compile(r"\s*%(-?\d+(?:\.\d+)?)%")
_MARK = re.compile(r"([=~])")
_LEADING_MARK = re.compile(r"^[ \t]*+[=~]", re.MULTILINE)
_CLEAR_MARK = re.compile(r"(?:^[ \t]*+|[ \t](?=[=~]\S))([=~])", re.MULTILINE)
_NUMBER = r"[-+]?(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})(?:[eE][-+]?\d{1,2})?"
_NUMERIC = re.compile(rf"({_NUMBER})(?:\s*(:|\.\.)\s*({_NUMBER}))?")
_TRUTH = {"T": True, "TRUE": True, "F": False, "FALSE": False}

_Answer = tuple[float, str]  # its share of the marks in percent, and its text


def looks_like(text: str) -> bool:
    return bool(_ANSWER_SIGNS.search(text) or _LINE_SIGNS.search("\n" + text))


def read(data: bytes, name: str, hints: Hints) -> Iterator[Found]:
    topic = ""
    for number, block in _blocks(decode(data, name, hints.encoding)):
        if block.startswith("$CATEGORY:"):
            last = re.split(r"(?<!/)/(?!/)", block.removeprefix("$CATEGORY:"))[-1].strip()
            topic = "" if last in ("top", "$course$") else last.replace("//", "/")
            continue
        where = tr("line {number}", number=number)
        try:
            yield where, _question(_ESCAPE.sub(lambda sign: _HIDDEN[sign[1]], block), topic)
        except BadRow as problem:
            yield Skipped(where, str(problem))


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    start, lines = 0, list[str]()
    for number, line in enumerate([*text.split("\n"), ""], start=1):
        bare = line.strip()
        if bare.startswith("//"):
            continue
        category = bare.startswith("$CATEGORY:")
        titled = bare.startswith("::") and lines and lines[-1].rstrip().endswith("}")
        if lines and (not bare or category or titled):
            yield start, "\n".join(lines).strip()
            lines = []
        if category:
            yield number, bare
        elif bare:
            start = start if lines else number
            lines.append(line)


def _question(block: str, topic: str) -> Question:
    title = ""
    if block.startswith("::") and "::" in block[2:]:
        title, _, block = block[2:].partition("::")
    if "{" not in block and "}" not in block:
        raise BadRow(tr("it has no answers in curly brackets, so it is not a question"))
    before, _, rest = block.partition("{")
    body, closed, after = rest.partition("}")
    if not closed or block.count("{") + block.count("}") != 2:
        raise BadRow(
            tr("it needs exactly one pair of curly brackets, with no empty line inside them")
        )
    style = named[1] if (named := _FORMAT.match(before)) else "moodle"
    stem = _text(before + BLANK + after if after.strip() else before, style)
    row: Row = {"question": stem or _text(title, "plain"), "topic": topic}
    body = body.partition("####")[0].strip()
    if not body:
        return read_question(row | {"type": "open"})
    if body.startswith("#"):
        answer, tolerance = _numeric(body[1:].strip())
        return replace(read_question(row | {"type": "math", "answer": answer}), tolerance=tolerance)
    if (truth := _TRUTH.get(body.partition("#")[0].strip().upper())) is not None:
        return read_question(row | true_or_false(stem, truth=truth))
    return read_question(row | (_choice(body, style) if "~" in body else _short(body)))


def _text(source: str, style: str) -> str:
    if named := _FORMAT.match(source):
        style, source = named[1], source[named.end() :]
    return moodle_text(source.translate(_SHOWN), style)


def _answers(body: str) -> list[_Answer]:
    # Where answers have a line each, the = in "~x = 2" is part of the answer.
    marks = _CLEAR_MARK if len(_LEADING_MARK.findall(body)) > 1 else _MARK
    first, *parts = marks.split(body if body.startswith(("=", "~")) or "~" in body else "=" + body)
    if first.strip():
        raise BadRow(tr("its first answer does not start with = or ~"))
    answers = []
    for mark, text in zip(parts[::2], parts[1::2], strict=True):
        weight = _WEIGHT.match(text)
        share = float(weight[1]) if weight else 100 * (mark == "=")
        answers.append((share, text[weight.end() if weight else 0 :].partition("#")[0]))
    return answers


def _choice(body: str, style: str) -> Row:
    answers = _answers(body)
    shares = dict(zip(LETTERS, (share for share, _ in answers), strict=False))
    full = [letter for letter, share in shares.items() if share >= 100]
    if len(full) > 1:
        raise BadRow(tr("several options each earn full marks, so it has no single key"))
    right = full or [letter for letter, share in shares.items() if share > 0]
    options = [_text(text, style) for _, text in answers]
    if "" in options:
        raise BadRow(tr("option {number} is blank", number=options.index("") + 1))
    return {"choices": options, "answer": right}


def _short(body: str) -> Row:
    answers = _answers(body)
    if len(answers) > 1 and all("->" in text for _, text in answers):
        raise BadRow(tr("matching questions are not supported"))
    if "\n" not in body and re.search(r"\S=" if body.startswith("= ") else r"\S=|.= ", body):
        raise BadRow(tr("an = could be part of an answer or start another; type \\= for a sign"))
    accepted = [_text(text, "plain") for share, text in answers if share >= 100]
    if any("*" in text for text in accepted):
        raise BadRow(tr("its answer has a *, which stands for any text; that is not supported"))
    return {"type": "short_text", "answer": accepted}


def _numeric(body: str) -> tuple[str, float]:
    right = [text.strip() for share, text in _answers(body) if share >= 100]
    found = _NUMERIC.fullmatch(right[0]) if len(right) == 1 else None
    if not found:
        raise BadRow(tr("it needs exactly one number or range that earns full marks"))
    if found[2] == "..":
        low, high = Decimal(found[1]), Decimal(found[3])
        return f"{(low + high) / 2:f}", float(abs(high - low) / 2)
    return found[1], abs(float(found[3] or 0))
