"""A request's connection: how long it may stall, and whether it is still there."""

import asyncio
from ipaddress import IPv6Address

from starlette.types import Message, Receive, Scope, Send

from kletka.app.client import Client

#: An answer is given up when the client has taken nothing of it for this long.
MAX_STALL_SECONDS = 120
#: The server would buffer an answer of any size for ever, so it is handed a piece at a time.
_PIECE_BYTES = 262_144


class StalledError(Exception):
    pass


class Connection(Client):
    def __init__(self, scope: Scope, receive: Receive, send: Send, *, stranger: bool) -> None:
        super().__init__(_neighbourhood(scope["client"][0] if scope.get("client") else ""), stranger=stranger)
        self._receive = receive
        self._send = send
        self._answered = False
        self._gone: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._watch: asyncio.Task[None] | None = None

    def gone(self) -> asyncio.Future[None]:
        """Watching costs a task and uses up the body, so it begins only when somebody asks."""
        if not self._watch and not self._answered:
            self._watch = asyncio.create_task(self._wait_for_disconnect())
        return self._gone

    async def send(self, message: Message) -> None:
        body = message.get("body", b"")
        for start in range(0, len(body) or 1, _PIECE_BYTES):
            piece = message
            if len(body) > _PIECE_BYTES:
                more = message.get("more_body", False) or start + _PIECE_BYTES < len(body)
                piece = {**message, "body": body[start : start + _PIECE_BYTES], "more_body": more}
            try:
                async with asyncio.timeout(MAX_STALL_SECONDS):
                    await self._send(piece)
            except TimeoutError:
                raise StalledError from None
        # From here on the server reports a disconnect that is none.
        if message["type"] == "http.response.body" and not message.get("more_body"):
            self._answered = True
            self.close()

    def close(self) -> None:
        if self._watch:
            self._watch.cancel()
        if not self._answered and not self._gone.done():
            self._gone.set_result(None)

    async def _wait_for_disconnect(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass
        self.close()


def _neighbourhood(address: str) -> str:
    """One IPv6 device may take any address of its /64."""
    try:
        parsed = IPv6Address(address) if ":" in address else None
    except ValueError:  # a proxy may write anything
        parsed = None
    return str(parsed.ipv4_mapped or IPv6Address(int(parsed) >> 64 << 64)) if parsed else address
