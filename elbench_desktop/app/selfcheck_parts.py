"""A small real job for each library that has files or plug-ins which a bundle could lack."""

import asyncio
import struct
from contextlib import aclosing
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from uuid import uuid4

from elbench_desktop.core.errors import UserError
from elbench_desktop.core.experiment import ModelSpec
from elbench_desktop.core.language import tr
from elbench_desktop.core.tokens import count_tokens
from elbench_desktop.providers.catalogue import completed
from elbench_desktop.providers.keys import Keys


def expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise UserError(tr("Expected {wanted}, but found {found}.", wanted=wanted, found=found))


def password_store(home: Path) -> str | None:
    """A computer may have no store. The code that looks for one must still be there."""
    backends = [backend.load() for backend in entry_points(group="keyring.backends")]
    expect(bool(backends), True)
    keys, address = Keys(home), f"https://{uuid4().hex}.selfcheck.invalid"
    try:
        if not keys.save(address, "test-key"):
            expect(keys.saved(address), "test-key")
            return tr("none found, so keys are kept only until the app closes")
        expect(Keys(home).saved(address), "test-key")
    finally:
        keys.forget(address)
    return None


def tokenizer(_home: Path) -> None:
    expect(count_tokens("good morning"), 2)


def maths_worker(_home: Path) -> None:
    from elbench_desktop.graders.maths.worker import MathsWorker

    async def compare(*answers: str) -> list[bool | None]:
        async with aclosing(MathsWorker()) as worker:
            return [await worker.compare("(x+1)^2", answer, False, 0) for answer in answers]

    expect(asyncio.run(compare("x^2+2x+1", "x^2+1")), [True, False])


def prices(home: Path) -> None:
    price = completed(ModelSpec(id="priced", provider="openai", model="gpt-4o"), home).price
    expect(price is not None and price.input > 0, True)


def secure_connections(home: Path) -> None:
    """Sets a client up, with its certificates, and sends nothing."""
    from elbench_desktop.core.network.downloads import download_client

    import_module("httpx_aiohttp")
    asyncio.run(download_client(home).aclose())


def language_detection(_home: Path) -> None:
    from elbench_desktop.graders.ifeval.text_counts import is_in_language

    sentence = "The children are reading their books in the library."
    expect([is_in_language(sentence, code) for code in ("en", "fr")], [True, False])


def workbook(home: Path) -> None:
    from elbench_desktop.core.sheets import Sheet, write_workbook
    from elbench_desktop.suites.questions.bank import read_bank

    import_module("elbench_desktop.suites.workbooks.xls")
    path, rows = home / "bank.xlsx", [("question", "answer"), ("6 × 7 = ?", "42")]
    write_workbook(path, [Sheet("Questions", rows, (30, 10))])
    expect([question.question for question in read_bank(path).items], [rows[1][0]])


def sentence_model(home: Path) -> None:
    """The real one is a download, so this one knows two words."""
    from tokenizers import Tokenizer, models

    from elbench_desktop.graders.needle.sentence_model import SentenceModel

    weights, words = home / "model.onnx", home / "tokenizer.json"
    weights.write_bytes(_two_word_model())
    Tokenizer(models.WordLevel({"sun": 0, "moon": 1}, unk_token="sun")).save(str(words))
    expect(SentenceModel(weights, words).closest(["moon"], ["sun", "moon"]), (1, "moon"))


def _two_word_model() -> bytes:
    """Looks each word up in a 2 × 2 table. The numbers are those of the fields in onnx.proto."""
    floats, integers = 1, 7
    table = _message(
        (1, 2), (1, 2), (2, floats), (8, b"table"), (9, struct.pack("<4f", 1, 0, 0, 1))
    )
    look_up = _message((1, b"table"), (1, b"input_ids"), (2, b"meaning"), (4, b"Gather"))
    given, returned = (
        _message((1, name), (2, _message((1, _message((1, kind))))))
        for name, kind in ((b"input_ids", integers), (b"meaning", floats))
    )
    graph = _message((1, look_up), (2, b"words"), (5, table), (11, given), (12, returned))
    return _message((1, 8), (7, graph), (8, _message((2, 13))))


def _message(*fields: tuple[int, int | bytes]) -> bytes:
    """Protocol Buffers, for small numbers and short strings."""
    return b"".join(
        bytes([number << 3, value])
        if isinstance(value, int)
        else bytes([number << 3 | 2, len(value) & 127 | 128, len(value) >> 7]) + value
        for number, value in fields
    )
