"""The numbers and letters that Word draws before the paragraphs of a list."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from elbench_desktop.suites.numerals import numeral

_PLACEHOLDER = re.compile(r"%([1-9])")
_LEVELS = 9


@dataclass(frozen=True)
class _Level:
    form: str
    pattern: str
    start: int


class Lists:
    """Counts as Word does, so ask for each paragraph's label once, in reading order."""

    def __init__(self, numbering: Element) -> None:
        designs = {
            design.get("abstractNumId", ""): _levels(design.findall("lvl"))
            for design in numbering.findall("abstractNum")
        }
        self._lists: dict[str, tuple[str, dict[int, _Level]]] = {}
        self._restarts: dict[str, dict[int, int]] = {}
        self._counts: dict[str, dict[int, int]] = {}  # lists of one design count on together
        for entry in numbering.findall("num"):
            name, design = entry.get("numId", ""), value(entry, "abstractNumId")
            changed = _levels(entry.findall("lvlOverride/lvl"))
            self._lists[name] = design, designs.get(design, {}) | changed
            self._restarts[name] = {
                _number(change.get("ilvl", "")): _number(start)
                for change in entry.findall("lvlOverride")
                if (start := value(change, "startOverride"))
            }

    def next_label(self, name: str, level: str) -> str:
        design, levels = self._lists.get(name, ("", {}))
        depth = _number(level)
        if depth not in levels:
            return ""
        if levels[depth].form == "bullet":
            return "•"
        counts = self._counts.setdefault(design, {})
        following = counts[depth] + 1 if depth in counts else levels[depth].start
        counts[depth] = self._restarts[name].pop(depth, following)
        for deeper in range(depth + 1, _LEVELS):
            counts.pop(deeper, None)

        def shown(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            if at not in levels:
                return ""
            return numeral(counts.get(at, levels[at].start), levels[at].form)

        return _PLACEHOLDER.sub(shown, levels[depth].pattern)


def value(node: Element, path: str) -> str:
    found = node.find(path)
    return "" if found is None else found.get("val", "")


def _levels(nodes: list[Element]) -> dict[int, _Level]:
    return {
        _number(node.get("ilvl", "")): _Level(
            value(node, ".//numFmt"), value(node, "lvlText")[:100], _number(value(node, "start"))
        )
        for node in nodes
    }


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 9 else 0
