"""A small model that tells how alike two sentences are. It is downloaded when first needed."""

import asyncio
import os
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from elbench_desktop.core.errors import InputError
from elbench_desktop.core.language import tr
from elbench_desktop.core.network.downloads import RemoteFile, download, download_client
from elbench_desktop.core.network.mirror import endpoint, remembered_mirror
from elbench_desktop.core.text import storable

_MOST_TOKENS = 128


class Published(Struct, frozen=True):
    """A model's files, with addresses below that of Hugging Face."""

    name: str
    weights: RemoteFile
    tokenizer: RemoteFile


_ENGLISH = "Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9"
ENGLISH = Published(
    "all-MiniLM-L6-v2",
    RemoteFile(
        f"{_ENGLISH}/onnx/model_quantized.onnx",
        "model.onnx",
        22_972_370,
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ),
    RemoteFile(
        f"{_ENGLISH}/tokenizer.json",
        "tokenizer.json",
        711_661,
        "c17ed520ed8438736732a54957a69306b8822215",
        "git-sha1",
    ),
)
_MULTILINGUAL = "paraphrase-multilingual-MiniLM-L12-v2"
MULTILINGUAL = Published(
    _MULTILINGUAL,
    RemoteFile(
        f"Xenova/{_MULTILINGUAL}/resolve/2c4055b12046f11709e9df2c122e59ffbdc2f900"
        "/onnx/model_quantized.onnx",
        "model.onnx",
        118_308_126,
        "66fc00f5f29afcaff34092e1bdd20008ca3918265a82fb9695a551e510cc4ebc",
    ),
    RemoteFile(
        f"sentence-transformers/{_MULTILINGUAL}/resolve/e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
        "/tokenizer.json",
        "tokenizer.json",
        9_081_518,
        "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    ),
)


class SentenceModel:
    """Making one and using it both block."""

    def __init__(self, weights: Path, tokenizer: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)

    def closest(self, keys: Sequence[str], texts: Sequence[str]) -> tuple[float, str]:
        """The highest cosine between a key and a text, and that text."""
        import numpy as np

        wanted = np.array([self._meaning(key) for key in keys])
        return max((float((wanted @ self._meaning(text)).max()), text) for text in texts)

    def _meaning(self, text: str) -> list[float]:
        import numpy as np

        # One text at a time: in a batch, 8-bit results depend on the other texts.
        ids = np.array([self._tokenizer.encode(storable(text)).ids], "int64")
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        feed = {wanted.name: inputs[wanted.name] for wanted in self._session.get_inputs()}
        mean = self._session.run(None, feed)[0][0].mean(axis=0)
        return list(mean / np.linalg.norm(mean))


async def fetch_model(published: Published, home: Path) -> SentenceModel:
    address = endpoint(await asyncio.to_thread(remembered_mirror, home))
    folder = home / "sentence-models" / published.name
    async with await asyncio.to_thread(download_client, home) as client:
        for file in published.weights, published.tokenizer:
            remote = replace(file, url=f"{address}/{file.url}")
            await download(client, remote, folder / file.name, lambda done: None)
    try:
        return await asyncio.to_thread(
            SentenceModel, folder / published.weights.name, folder / published.tokenizer.name
        )
    except Exception as error:  # both libraries raise plain exceptions
        raise InputError(
            tr("It does not start on this computer ({cause}).", cause=str(error))
        ) from error
