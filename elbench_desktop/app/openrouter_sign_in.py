"""Getting an OpenRouter key through the browser (OAuth with PKCE), with nothing to paste."""

import asyncio
import base64
import hashlib
import secrets
from collections.abc import Callable
from urllib.parse import urlencode, urljoin

from aiohttp import web

from elbench_desktop.core.errors import UserError
from elbench_desktop.core.language import tr
from elbench_desktop.providers.endpoint import Endpoint
from elbench_desktop.providers.faults import Refusal

_WAIT_SECONDS = 600  # as long as OpenRouter's code lasts; the user may have to make an account


async def sign_in(endpoint: Endpoint, open_browser: Callable[[str], object]) -> str:
    """The new key. Only this process knows the verifier, so the code is useless to others."""
    verifier = secrets.token_urlsafe(48)
    code = await _code(urljoin(endpoint.base_url, "/auth"), _challenge(verifier), open_browser)
    fields = {"code": code, "code_verifier": verifier, "code_challenge_method": "S256"}
    try:
        async with asyncio.timeout(_WAIT_SECONDS):
            key = (await endpoint.call("/auth/keys", fields)).get("key")
    except (Refusal, TimeoutError):
        key = None
    if not isinstance(key, str):
        raise UserError(tr("OpenRouter gave no key. Nothing was saved. Please sign in again."))
    return key


def _challenge(verifier: str) -> str:
    digest = hashlib.sha256(verifier.encode()).digest()
    return base64.urlsafe_b64encode(digest).decode().rstrip("=")


async def _code(page: str, challenge: str, open_browser: Callable[[str], object]) -> str:
    codes: asyncio.Queue[str] = asyncio.Queue()

    async def returned(request: web.Request) -> web.Response:
        codes.put_nowait(request.query.get("code", ""))
        return web.Response(text=tr("You can close this page and go back to ELBench Desktop."))

    # No web page can guess this path, so none can slip in a code for someone else's account.
    path = f"/{secrets.token_urlsafe(24)}"
    app = web.Application()
    app.router.add_get(path, returned)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        query = {
            "callback_url": f"http://127.0.0.1:{runner.addresses[0][1]}{path}",
            "code_challenge": challenge,
            "code_challenge_method": "S256",
        }
        open_browser(f"{page}?{urlencode(query)}")
        code = await asyncio.wait_for(codes.get(), _WAIT_SECONDS)
    except TimeoutError:
        code = ""
    finally:
        await runner.cleanup()
    if not code:
        raise UserError(tr("The sign-in was not finished. Nothing was saved. Please try again."))
    return code
