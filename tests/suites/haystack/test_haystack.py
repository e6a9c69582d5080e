"""Every figure is recounted from the request that a reader received."""

import asyncio
import hashlib
import re
from itertools import islice
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from elbench_desktop.app import api
from elbench_desktop.core.calls import Finish, Reply
from elbench_desktop.core.errors import InputError
from elbench_desktop.core.experiment import Haystack, HaystackTest
from elbench_desktop.core.items import Item
from elbench_desktop.core.paths import default_home
from elbench_desktop.core.tokens import encoding
from elbench_desktop.graders.registry import Graders
from elbench_desktop.suites.haystack.builder import Builder
from elbench_desktop.suites.haystack.index import IndexedText
from elbench_desktop.suites.haystack.prose import generate_prose
from elbench_desktop.suites.haystack.selection import select_haystack
from elbench_desktop.suites.haystack.solver import HaystackSolver

DEPTHS = [step / 10 for step in range(11)]


def prose(language, passages=10):
    return "".join(islice(generate_prose(Random(7), language), passages))


def recount(text):
    return len(encoding().encode_ordinary(text))


def select(seed=1, **settings):
    return select_haystack(HaystackTest(haystack=Haystack(**settings)), seed, default_home())


def sit(selection, item):
    """The prompt that was sent, and the transcript of a reader who works from it alone."""
    prompts = []

    async def ask(role, messages):
        (message,) = messages
        prompts.append(message.content)
        subject = re.search(r"\n(?:What is t(.+)\? Give|(.+)是多少).*\Z", message.content)
        found = re.search(rf"{subject[1] or subject[2]}(?: is |是)(\d+)", message.content)
        return Reply(finish=Finish.COMPLETE, text=found[1])

    transcript = asyncio.run(HaystackSolver(selection.documents)(item, ask))
    return prompts[0], transcript


def check_prompt(item, prompt):
    length, (needle,) = item.metadata["context_length"], item.metadata["needle_texts"]
    assert 0.995 * length <= recount(prompt) <= item.long_input_tokens <= length
    text = prompt.partition("<text>\n")[2].rpartition("\n</text>")[0]
    before, after = map(recount, text.split(needle))
    depth = before / (before + after)
    if length >= 4000:
        assert depth == pytest.approx(item.metadata["depth"], abs=0.01)
    assert depth == pytest.approx(item.metadata["actual_depth"], abs=0.001 + 3 / length)
    assert prompt.count(item.reference) == 1


def check_cells(selection):
    for item in selection.items:
        prompt, transcript = sit(selection, item)
        check_prompt(item, prompt)
        assert asyncio.run(Graders({}).grade(item, transcript, None)).score == 1


@pytest.fixture
def book(tmp_path):
    def save(text, name="book.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


SHAPES = {
    "paragraphs": lambda text: text,
    "one paragraph": lambda text: text.replace("\n\n", " "),
    "no punctuation": lambda text: re.sub(r"[^\w ]", "", text),
    "no spaces either": lambda text: re.sub(r"\W", "", text),
    "markdown": lambda text: text.replace("\n\n", "\n\n## 🙂 <|endoftext|> {x}\n\n| a | 12 |\n"),
}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("shape", SHAPES)
def test_length_and_depth_hold_in_any_text(book, language, shape):
    source = book(SHAPES[shape](prose(language)))
    selection = select(source=source, context_lengths=[1000, 4000, 16000], depth_percents=DEPTHS)
    assert len(selection.items) == 33
    assert selection.parts[0].language == language
    assert selection.notes == ()
    check_cells(selection)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_length_and_depth_hold_in_what_a_server_receives(book, serve, language):
    server = serve()
    source = book(SHAPES["one paragraph"](prose(language)))
    grid = {"source": source, "context_lengths": [4000, 16000], "depth_percents": DEPTHS}
    fields = {"models": [server.model()], "tests": [{"haystack": grid}], "max_concurrency": 1}
    items = api.results(api.run(fields).id).plan.items
    for item, received in zip(items, server.received, strict=True):
        check_prompt(item, received.prompt)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_generated_prose_is_varied_and_long_enough(language):
    selection = select(language=language, context_lengths=[128_000], depth_percents=[0.5])
    check_cells(selection)
    (text,) = selection.documents.values()
    sentences = re.split("[.?。？]", text)
    assert len(set(sentences)) > 0.85 * len(sentences)
    assert not re.search(r"\d", text)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_needle_goes_between_paragraphs_or_else_sentences(book, language):
    def text_before_needles(text):
        cells = select(source=book(text), context_lengths=[30000], depth_percents=DEPTHS[1:-1])
        return [sit(cells, item)[1].facts["excerpts"][0]["before"] for item in cells.items]

    text = prose(language, 15)
    assert all(before.endswith("\n\n") for before in text_before_needles(text))
    for before in text_before_needles(text.replace("\n\n", " ")):
        assert before.rstrip(" ”")[-1] in ".?。？"


def test_the_transcript_is_small_and_names_what_was_sent():
    selection = select(context_lengths=[64_000], depth_percents=[0, 0.5, 1])
    for item in selection.items:
        prompt, transcript = sit(selection, item)
        (excerpt,) = transcript.facts["excerpts"]
        assert transcript.turns[0].text == item.prompt
        assert item.reference not in item.prompt
        assert transcript.facts["prompt_sha256"] == hashlib.sha256(prompt.encode()).hexdigest()
        assert excerpt["before"] + excerpt["needle"] + excerpt["after"] in prompt
        assert len(msgspec.json.encode([item, transcript])) < 3000
        assert msgspec.json.decode(msgspec.json.encode(item), type=Item) == item


def test_a_malfunction_is_passed_on():
    async def ask(role, messages):
        return Reply(finish=Finish.TOO_LONG, problem="Too long.")

    selection = select()
    transcript = asyncio.run(HaystackSolver(selection.documents)(selection.items[0], ask))
    assert (transcript.finish, transcript.problem) == (Finish.TOO_LONG, "Too long.")


def test_the_seed_alone_decides_and_each_trial_has_its_own_needle():
    selection = select(trials_per_cell=3)
    assert selection == select(trials_per_cell=3)
    assert len({item.sample_id for item in selection.items}) == 45
    assert len({(item.cluster, item.reference) for item in selection.items}) == 3
    assert select(seed=2).items[0].reference != selection.items[0].reference


def test_a_needle_is_never_in_the_source(book):
    usual = select().items[0]
    item = select(source=book(f"{usual.reference}\n\n{prose('en')}")).items[0]
    assert item.reference != usual.reference


def test_a_repeated_length_or_depth_is_one_cell():
    assert len(select(context_lengths=[1000, 1000], depth_percents=[0, 0.0]).items) == 1


def test_a_set_language_overrules_the_source(book):
    assert "是多少" in select(source=book(prose("en")), language="zh").items[0].prompt


def test_only_what_is_needed_is_stored(book):
    (stored,) = select(source=book(prose("en")), context_lengths=[1000]).documents.values()
    assert recount(stored) < 2000


def test_a_short_source_is_refused_with_its_length(book):
    with pytest.raises(InputError, match=r"book.txt is 4 tokens long.*16,000.*padding"):
        select(source=book("A short text."))


@pytest.mark.parametrize(("padding", "note"), [("repeat", "repeat"), ("generated", "made-up")])
def test_padding_is_as_chosen_and_noted(book, padding, note):
    text = "Rivers carry silt to the sea. Deltas grow there.\n\nTides shape them."
    selection = select(source=book(text), padding=padding)
    check_cells(selection)
    assert note in selection.notes[0]
    assert (sit(selection, selection.items[-1])[0].count(text) > 1) == (padding == "repeat")
    if padding == "repeat":
        assert list(selection.documents.values()) == [text + "\n\n"]


def test_padding_that_is_not_needed_is_not_noted(book):
    assert select(source=book(prose("en")), padding="repeat").notes == ()


@pytest.mark.parametrize("saved_as", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_saved_on_windows_gives_the_same_tests(book, saved_as):
    text = prose("zh")
    clean = select(source=book(text))
    assert select(source=book(text.replace("\n", " \r\n"), encoding=saved_as)) == clean


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("book.txt", " \n" * 50, "holds no text"),
        ("book.txt", "", "holds no text"),
        ("book.PDF", "%PDF-1.7", "damaged"),
        ("book.txt", "PK\3\4\0\0\0binary\0data here", "text"),
    ],
)
def test_a_file_without_readable_text_is_refused(book, name, text, message):
    with pytest.raises(InputError, match=message):
        select(source=book(text, name), padding="repeat")


def test_a_length_with_no_room_is_refused():
    with pytest.raises(InputError, match="context_lengths: 16 tokens"):
        select(context_lengths=[16])


def test_a_million_spaces_do_no_harm(book):
    source = book("Start." + " " * 1_000_000 + prose("en"))
    selection = select(source=source, context_lengths=[16000], depth_percents=[0.25, 0.75])
    check_cells(selection)


@pytest.fixture(scope="module", params=["en", "zh"])
def builder(request):
    return Builder(IndexedText.of([prose(request.param)], 9000), "key", request.param)


@given(st.integers(1000, 9000), st.lists(st.floats(0, 1), min_size=1, max_size=12), st.text())
def test_any_needles_and_question_fit(builder, length, depths, question):
    needles = [(depth, f"Fact {n} is {n * 7919}.") for n, depth in enumerate(depths)]
    built = builder.build(length, needles, question)
    prompt = built.recipe.prompt(builder.source.text)
    assert 0.995 * length <= built.tokens == recount(prompt) <= length
    assert all(prompt.count(text) == 1 for _, text in needles)
    assert built.depths == pytest.approx(sorted(depths), abs=0.01 if length >= 4000 else 0.05)
