"""What a server's refusal means: an outcome, a reason to try again, or a reason to pause."""

import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from elbench_desktop.core.calls import CallError, Fault, Finish, Reply
from elbench_desktop.core.language import tr
from elbench_desktop.providers.replies import as_text

_NO_CREDIT = re.compile(
    r"insufficient[_ ](quota|balance|credit)|billing_not_active|spend_limit|credit.balance"
    r"|arrearage|quota (is |has been )?exhausted",
    re.I,
)
_TOO_LONG = re.compile(
    r"context[_ ](length|size|window)|prompt is too long|maximum number of tokens"
    r"|too many tokens|too large for model|range of input length",
    re.I,
)
_FILTERED = re.compile(
    r"content[_ ](filter|policy|exists risk)|data_inspection_failed|moderation", re.I
)
_UNKNOWN_MODEL = re.compile(
    r"model_not_found|(unknown|invalid|no such) model|model.{0,200}(not found|not exist)", re.I
)


class Refusal(Exception):
    """A response that is not a reply. Its text no longer holds the key."""

    def __init__(
        self, status: int, headers: Mapping[str, str], text: str, value: Any, *, has_key: bool
    ) -> None:
        super().__init__(status)
        error = value.get("error", value) if isinstance(value, dict) else None
        fields = error if isinstance(error, dict) else {"message": error}
        code = fields.get("code")
        self.status = code if status == 200 and isinstance(code, int) else status
        self.text = text[:4000]
        self._said = " ".join(as_text(fields.get("message") or fields.get("detail")).split())[:300]
        self._is_json = value is not None
        self._retry_after = _retry_after(headers)
        self._has_key = has_key

    @property
    def names_unknown_model(self) -> bool:
        return self.status in (400, 404) and bool(_UNKNOWN_MODEL.search(self.text))

    def outcome(self) -> Reply | None:
        """The refusals that say something about this item and model."""
        if not self._is_json or self.status not in (200, 400, 403, 413, 422):
            return None
        if _FILTERED.search(self.text):
            problem = tr("The provider's filter stopped this request.")
            return Reply(finish=Finish.BLOCKED, problem=self._quoting(problem))
        if _TOO_LONG.search(self.text):
            problem = tr("The text is longer than this model can read.")
            return Reply(finish=Finish.TOO_LONG, problem=self._quoting(problem))
        return None

    def error(self, base_url: str) -> CallError:
        fault, message = self._meaning(base_url)
        return CallError(fault, self._quoting(message), self._retry_after)

    def _meaning(self, base_url: str) -> tuple[Fault, str]:
        status = self.status
        if status == 402 or _NO_CREDIT.search(self.text):
            return Fault.DENIED, tr(
                "The account is out of credit or quota. Top it up with the provider, or wait "
                "until the quota resets, then continue."
            )
        if status in (401, 403):
            return Fault.DENIED, (
                tr("The key was not accepted. Check it with the provider and enter it again.")
                if self._has_key
                else tr("This address needs a key, and none was given. Add the key.")
            )
        if self.names_unknown_model:
            return Fault.DENIED, tr("The server has no model of that name.")
        if status in (404, 405) or 300 <= status < 400:
            return Fault.DENIED, tr(
                "There is no model service at {address}. Check the address: it often ends in /v1.",
                address=base_url,
            )
        if status == 429:
            return Fault.THROTTLED, tr("The provider is limiting our requests. Continue later.")
        if status == 200 and not self._is_json:
            return Fault.PASSING, tr(
                "{address} sent a web page or other text instead of a reply. Check the address, "
                "and whether your network wants you to sign in.",
                address=base_url,
            )
        if status in (200, 408, 409) or status >= 500:
            return Fault.PASSING, tr("The server had a problem (HTTP {status}).", status=status)
        return Fault.REJECTED, tr("The server rejected the request (HTTP {status}).", status=status)

    def _quoting(self, message: str) -> str:
        if not self._said:
            return message
        return tr("{message} It said: “{said}”", message=message, said=self._said)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    seconds = math.nan
    with suppress(KeyError, ValueError):
        if "retry-after-ms" in headers:
            seconds = float(headers["retry-after-ms"]) / 1000
        elif headers["retry-after"][:1].isdigit():
            seconds = float(headers["retry-after"])
        else:
            seconds = parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return seconds if seconds > 0 else None
