"""What a server's refusal means: an outcome, a reason to try again, or a reason to pause."""

import math
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from elbench_desktop.core.calls import CallError, Fault, Finish, Reply
from elbench_desktop.core.language import tr
from elbench_desktop.providers.replies import as_text
from elbench_desktop.providers.vendors import Sign

_NO_CREDIT = re.compile(
    r"insufficient[_ ](quota|balance|credit)|billing_not_active|spend_limit|credit.balance"
    r"|arrearage|quota (is |has been )?exhausted|key limit exceeded|hard.limit",
    re.I,
)
_DAILY_QUOTA = re.compile(r"per.?(day|month)|(daily|monthly) (quota|limit)", re.I)
_TOO_LONG = re.compile(
    r"context[_ ](length|size|window)|prompt is too long|maximum number of tokens"
    r"|too many tokens|too large for model|range of input length|reduce the length of the"
    r"|maximum model length",
    re.I,
)
_FILTERED = re.compile(
    r"content[_ ](filter|policy|exists risk)|data_inspection_failed|moderation"
    r"|violating our usage polic|for safety reasons|(bio|cyber)_policy|policy_violation",
    re.I,
)
_UNKNOWN_MODEL = re.compile(
    r"model_not_found|(unknown|invalid|no such|not a valid) model|model_decommissioned"
    r"|model.{0,200}(not found|not exist)"
    r'|"message": ?"model: ',  # Anthropic says no more than that
    re.I,
)


class Refusal(Exception):
    """A response that is not a reply. `text` may hold a key: match it, never show it."""

    def __init__(
        self,
        status: int,
        headers: Mapping[str, str],
        text: str,
        value: Any,
        *,
        has_key: bool,
        signs: Mapping[Sign, str],
        hide: Callable[[str], str],
    ) -> None:
        super().__init__(status)
        error = value.get("error", value) if isinstance(value, dict) else None
        fields = error if isinstance(error, dict) else {"message": error}
        code = fields.get("code")
        self.status = code if status == 200 and isinstance(code, int) else status
        said = fields.get("message") or fields.get("detail")
        if complaints := _complaints(said):
            text = said = complaints
        self.text = text[:4000]
        self._said = hide(" ".join(as_text(said).split())[:1000])[:300]
        self._signs = signs
        self._is_json = value is not None
        self._retry_after = _retry_after(headers) or _retry_delay(self.text)
        self._has_key = has_key

    @property
    def names_unknown_model(self) -> bool:
        return self.status in (400, 404) and bool(_UNKNOWN_MODEL.search(self.text))

    def outcome(self) -> Reply | None:
        """The refusals that say something about this item and model."""
        if not self._is_json or self.status not in (200, 400, 403, 413, 422) or self._over_rate:
            return None
        if _FILTERED.search(self.text) or self._shows("filtered"):
            problem = tr("The provider's filter stopped this request.")
            return Reply(finish=Finish.BLOCKED, problem=self._quoting(problem))
        if _TOO_LONG.search(self.text) or self._shows("too_long"):
            problem = tr("The text is longer than this model can read.")
            return Reply(finish=Finish.TOO_LONG, problem=self._quoting(problem))
        return None

    def error(self, base_url: str) -> CallError:
        fault, message = self._meaning(base_url)
        return CallError(fault, self._quoting(message), self._retry_after)

    def _meaning(self, base_url: str) -> tuple[Fault, str]:
        status = self.status
        if self._over_rate:
            return Fault.REJECTED, tr(
                "This request is larger than the account may send in a minute. Use shorter "
                "texts, or ask the provider for a higher limit."
            )
        if self._out_of_credit():
            return Fault.DENIED, tr(
                "The account is out of credit or quota. Top it up with the provider, or wait "
                "until the quota resets, then continue."
            )
        if "DeploymentNotFound" in self.text:
            return Fault.DENIED, tr(
                "Azure has no such deployment. As the model, give the deployment's name, as "
                "Azure shows it under Deployments."
            )
        if self._shows("bad_key") or status in (401, 403):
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
        if status in (402, 429) or self._shows("throttled") or "rate_limit_exceeded" in self.text:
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

    @property
    def _over_rate(self) -> bool:
        return self.status in (413, 429) and "Request too large for" in self.text

    def _out_of_credit(self) -> bool:
        if self._shows("no_credit"):
            return True
        if self._shows("throttled"):
            return False
        if self.status == 402:  # with a time to wait, the credit is only held by other requests
            return self._retry_after is None
        spent_for_today = self.status == 429 and _DAILY_QUOTA.search(self.text)
        return bool(spent_for_today or _NO_CREDIT.search(self.text))

    def _shows(self, sign: Sign) -> bool:
        return sign in self._signs and bool(re.search(self._signs[sign], self.text, re.I))

    def _quoting(self, message: str) -> str:
        if not self._said:
            return message
        return tr("{message} It said: “{said}”", message=message, said=self._said)


def _complaints(said: object) -> str:
    """A list of invalid fields, without the input that it quotes: a question is no cause."""
    listed = said.get("detail") if isinstance(said, dict) else said
    if not isinstance(listed, list):
        return ""
    return "; ".join(f"{c.get('loc')}: {c.get('msg')}" for c in listed if isinstance(c, dict))


def _retry_delay(text: str) -> float | None:
    """Google names the wait in the body."""
    delay = re.search(r'"retryDelay": ?"(\d+(?:\.\d+)?)s"', text)
    return (float(delay[1]) or None) if delay else None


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
