"""The other end of the request in hand, for those who make it wait in a line."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

from kletka.errors import CancelledError


class Client:
    """A `stranger` came without a cookie, so its visitor is a new one every time and tells nothing."""

    def __init__(self, address: str = "", *, stranger: bool = False) -> None:
        self.address = address
        self.stranger = stranger

    def place(self, visitor: str) -> tuple[str, str]:
        """Who takes turns: addresses, and at each its visitors, with all its strangers as one."""
        return self.address, "" if self.stranger else visitor

    def gone(self) -> asyncio.Future[None]:
        """Done once the answer can no longer reach the client."""
        return asyncio.get_running_loop().create_future()

    @asynccontextmanager
    async def waiting(self) -> AsyncIterator[None]:
        """Cuts the block short if the client goes. It is for waiting, never for a change to a game."""
        gone, inside = self.gone(), True

        def cut(_: object) -> None:
            if inside:
                patience.reschedule(0)

        try:
            async with asyncio.timeout(None) as patience:
                gone.add_done_callback(cut)
                yield
        except TimeoutError:
            raise CancelledError("common.cancelled") from None
        finally:
            inside = False
            gone.remove_done_callback(cut)


#: For work that no request waits for.
NOBODY = Client()
current_client = ContextVar("current_client", default=NOBODY)
