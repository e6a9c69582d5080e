"""The 25 instruction types of IFEval (Zhou et al., 2023), each checked strictly.

A check's parameters bear the names of IFEval's `kwargs`. They are text, never patterns.
"""

import json
import re
from collections.abc import Callable, Sequence

from elbench_desktop.graders.ifeval import text_counts
from elbench_desktop.graders.ifeval.text_counts import count, is_in_language

_PLACEHOLDER = re.compile(r"\[[^\[\]\n]*+\]")
_BULLET = re.compile(r"^[^\S\n]*+(?:\*[^*]|-)", re.MULTILINE)
_HIGHLIGHTS = (re.compile(r"\*([^\n*]*+)\*"), re.compile(r"\*\*([^\n*]*+)\*\*"))
_TITLE_LINE = re.compile(r"<<[^\n]*+")
_VERDICTS = ("My answer is yes.", "My answer is no.", "My answer is maybe.")


def _meets(found: int, relation: str, bound: int) -> bool:
    return {"less than": found < int(bound), "at least": found >= int(bound)}[relation]


def _has_keywords(text: str, keywords: Sequence[str]) -> bool:
    return all(keyword.lower() in text.lower() for keyword in keywords)


def _keyword_frequency(text: str, keyword: str, frequency: int, relation: str) -> bool:
    return _meets(text.lower().count(keyword.strip().lower()), relation, frequency)


def _avoids_words(text: str, forbidden_words: Sequence[str]) -> bool:
    edge = r"[^\W一-鿿]"  # Chinese has no spaces between words
    return not any(
        re.search(rf"(?<!{edge}){re.escape(word)}(?!{edge})", text, re.IGNORECASE)
        for word in forbidden_words
    )


def _letter_frequency(text: str, letter: str, let_frequency: int, let_relation: str) -> bool:
    return _keyword_frequency(text, letter, let_frequency, let_relation)


def _sentences(text: str, num_sentences: int, relation: str) -> bool:
    return _meets(text_counts.count_sentences(text), relation, num_sentences)


def _words(text: str, num_words: int, relation: str) -> bool:
    return _meets(text_counts.count_words(text), relation, num_words)


def _capital_words(text: str, capital_frequency: int, capital_relation: str) -> bool:
    return _meets(text_counts.count_capital_words(text), capital_relation, capital_frequency)


def _divided(text: str, divider: str) -> list[str]:
    """The parts between dividers; none when two dividers have nothing between them."""
    parts = [part.strip() for part in text.split(divider)]
    return [part for part in parts if part] if all(parts[1:-1]) else []


def _paragraphs(text: str, num_paragraphs: int) -> bool:
    return len(_divided(text, "***")) == int(num_paragraphs)


def _two_responses(text: str) -> bool:
    parts = _divided(text, "******")
    return len(parts) == 2 and parts[0] != parts[1]


def _first_word(text: str, num_paragraphs: int, nth_paragraph: int, first_word: str) -> bool:
    paragraphs = [part for part in text.split("\n\n") if part.strip()]
    if not int(nth_paragraph) <= len(paragraphs) == int(num_paragraphs):
        return False
    opening = paragraphs[int(nth_paragraph) - 1].split(maxsplit=1)[0].lstrip("'\"")
    return re.split(r"[.,?!'\"]", opening, maxsplit=1)[0].lower() == first_word.lower()


def _placeholders(text: str, num_placeholders: int) -> bool:
    return count(_PLACEHOLDER, text) >= int(num_placeholders)


def _postscript(text: str, postscript_marker: str) -> bool:
    marker = re.escape(postscript_marker.strip().lower())
    return re.search(re.sub(r"\\\.(?=.)", r"\\.\\s?", marker), text.lower()) is not None


def _bullets(text: str, num_bullets: int) -> bool:
    return count(_BULLET, text) == int(num_bullets)


def _highlights(text: str, num_highlights: int) -> bool:
    marked = (found[1].strip() for style in _HIGHLIGHTS for found in style.finditer(text))
    return sum(map(bool, marked)) >= int(num_highlights)


def _sections(text: str, section_spliter: str, num_sections: int) -> bool:
    heading = re.compile(rf"{re.escape(section_spliter.strip())}\s?\d")
    return count(heading, text) >= int(num_sections)


def _is_json(text: str) -> bool:
    body = re.sub(r"^```(?:json)?", "", text.strip(), flags=re.IGNORECASE).removesuffix("```")
    try:
        json.loads(body, parse_int=str)
    except (ValueError, RecursionError):
        return False
    return True


def _has_title(text: str) -> bool:
    return any(
        line[0].rpartition(">>")[0].strip("<>").strip() for line in _TITLE_LINE.finditer(text)
    )


def _repeats_prompt(text: str, prompt_to_repeat: str) -> bool:
    return text.strip().lower().startswith(prompt_to_repeat.strip().lower())


def _ends_with(text: str, end_phrase: str) -> bool:
    return text.strip().strip('"').lower().endswith(end_phrase.strip().lower())


def _is_quoted(text: str) -> bool:
    text = text.strip()
    return len(text) > 1 and text[0] == text[-1] == '"'


CHECKS: dict[str, Callable[..., bool]] = {
    "keywords:existence": _has_keywords,
    "keywords:frequency": _keyword_frequency,
    "keywords:forbidden_words": _avoids_words,
    "keywords:letter_frequency": _letter_frequency,
    "language:response_language": is_in_language,
    "length_constraints:number_sentences": _sentences,
    "length_constraints:number_paragraphs": _paragraphs,
    "length_constraints:number_words": _words,
    "length_constraints:nth_paragraph_first_word": _first_word,
    "detectable_content:number_placeholders": _placeholders,
    "detectable_content:postscript": _postscript,
    "detectable_format:number_bullet_lists": _bullets,
    "detectable_format:constrained_response": lambda text: any(v in text for v in _VERDICTS),
    "detectable_format:number_highlighted_sections": _highlights,
    "detectable_format:multiple_sections": _sections,
    "detectable_format:json_format": _is_json,
    "detectable_format:title": _has_title,
    "combination:two_responses": _two_responses,
    "combination:repeat_prompt": _repeats_prompt,
    "startend:end_checker": _ends_with,
    "startend:quotation": _is_quoted,
    "change_case:capital_word_frequency": _capital_words,
    "change_case:english_capital": lambda text: text.isupper() and is_in_language(text, "en"),
    "change_case:english_lowercase": lambda text: text.islower() and is_in_language(text, "en"),
    "punctuation:no_comma": lambda text: "," not in text and "，" not in text,
}
