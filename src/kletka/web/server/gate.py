"""What every request passes first: its language, its visitor, and the checks on Host, Origin and size."""

import re
import secrets
from hashlib import sha256

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kletka.messages import LANGUAGES, current_language, say
from kletka.web.server.address import Address

MAX_BODY_BYTES = 1_000_000
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
VISITOR_COOKIE = "kletka_visitor"
LANGUAGE_COOKIE = "kletka_language"

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache, private",
}


class Gate:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self.app = app
        self.address = address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = Request(scope)
        current_language.set(_language(request))
        if refusal := self._refusal(request):
            await JSONResponse({"error": say(refusal)}, 403)(scope, receive, send)
            return

        cookies = {}
        if request.query_params.get("lang") in LANGUAGES:
            cookies[LANGUAGE_COOKIE] = current_language.get()
        token = request.cookies.get(VISITOR_COOKIE, "")
        known = re.fullmatch("[0-9a-f]{64}", token)
        if not known:
            token = secrets.token_hex(32)
        # Each page view renews the cookie, so that saved games do not expire with it.
        if not known or "text/html" in request.headers.get("accept", ""):
            cookies[VISITOR_COOKIE] = token
        request.state.visitor = sha256(token.encode()).hexdigest()
        secure = "; Secure" if scope["scheme"] == "https" else ""
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY_BYTES:
                raise HTTPException(413)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                for name, value in cookies.items():
                    flags = f"Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
                    headers.append("set-cookie", f"{name}={value}; {flags}")
            await send(message)

        await self.app(scope, receive_within_limit, send_with_headers)

    def _refusal(self, request: Request) -> str | None:
        host = request.headers.get("host", "")
        if not self.address.answers_to(host):
            return "web.errors.foreign-host"
        origin = request.headers.get("origin")
        if origin is not None and origin.partition("://")[2] != host:
            return "web.errors.foreign-origin"
        # Another site may link to a page, but may not have one loaded unseen.
        foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign and request.headers.get("sec-fetch-dest") != "document":
            return "web.errors.foreign-origin"
        return None


def _language(request: Request) -> str:
    # Browsers list their languages best first.
    accepted = [part.strip()[:2].lower() for part in request.headers.get("accept-language", "").split(",")]
    wishes = [request.query_params.get("lang"), request.cookies.get(LANGUAGE_COOKIE), *accepted]
    return next((wish for wish in wishes if wish in LANGUAGES), "en")
