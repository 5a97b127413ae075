"""What every request passes first: its language, its visitor, and the checks on Host, Origin and size."""

import re
import secrets
from hashlib import sha256

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kletka.app.client import current_client
from kletka.messages import LANGUAGES, current_language, say
from kletka.web.server.address import Address
from kletka.web.server.connection import Connection, StalledError

MAX_BODY_BYTES = 1_000_000
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
VISITOR_COOKIE = "kletka_visitor"
LANGUAGE_COOKIE = "kletka_language"

_HEADERS = {
    b"content-security-policy": (
        b"default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        b"base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    ),
    b"cross-origin-resource-policy": b"same-origin",
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cache-control": b"no-cache, private",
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
        connection = Connection(scope, receive, send, stranger=not known)
        current_client.set(connection)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            # The route is known by now, and may be one that `takes_up_to` more.
            if received > (most := getattr(scope.get("endpoint"), "most_bytes", MAX_BODY_BYTES)):
                raise HTTPException(413, say("web.errors.too-large", megabytes=most / 10**6))
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                message["headers"] = [*message["headers"], *(h for h in _HEADERS.items() if h[0] not in own)]
                for name, value in cookies.items():
                    flags = f"Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
                    message["headers"].append((b"set-cookie", f"{name}={value}; {flags}".encode()))
            await connection.send(message)

        try:
            await self.app(scope, receive_within_limit, send_with_headers)
        except* StalledError:
            pass
        finally:
            connection.close()

    def _refusal(self, request: Request) -> str | None:
        host = request.headers.get("host", "")
        if not self.address.answers_to(host):
            return "web.errors.foreign-host"
        origin = request.headers.get("origin")
        if origin is not None and origin.partition("://")[2] != host:
            return "web.errors.foreign-origin"
        return "web.errors.foreign-origin" if _is_loaded_unseen(request.headers, host) else None


def _is_loaded_unseen(headers: Headers, host: str) -> bool:
    """Another site may link to a page, but may not have one loaded unseen."""
    if site := headers.get("sec-fetch-site"):
        return site in ("cross-site", "same-site") and headers.get("sec-fetch-dest") != "document"
    # Browsers send those two only over HTTPS and to localhost. These tell less, and a site can withhold one.
    referrer = headers.get("referer", "").partition("://")[2].partition("/")[0]
    return referrer not in ("", host) and "text/html" not in headers.get("accept", "")


def _language(request: Request) -> str:
    # Browsers list their languages best first.
    accepted = [part.strip()[:2].lower() for part in request.headers.get("accept-language", "").split(",")]
    wishes = [request.query_params.get("lang"), request.cookies.get(LANGUAGE_COOKIE), *accepted]
    return next((wish for wish in wishes if wish in LANGUAGES), "en")
