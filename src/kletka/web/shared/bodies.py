"""Routes whose requests may be larger than the gate's usual limit."""

from collections.abc import Callable
from typing import TypeVar

Route = TypeVar("Route")


def takes_up_to(most: int) -> Callable[[Route], Route]:
    """So many bytes."""

    def marked(route: Route) -> Route:
        vars(route)["most_bytes"] = most
        return route

    return marked
