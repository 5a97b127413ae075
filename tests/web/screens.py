"""What the tests of the play screens share."""

from contextlib import contextmanager

from tests.support import PHONE

UPRIGHT, ON_ITS_SIDE = {"width": 360, "height": 640}, {"width": 640, "height": 360}
SMALL_PHONE = PHONE | {"viewport": UPRIGHT, "locale": "ru-RU", "reduced_motion": "reduce"}

_CUT_OFF = """parts => parts.filter((part) => {
  const {left, top, right, bottom} = part.getBoundingClientRect();
  const outside = Math.min(left, top, innerWidth - right, innerHeight - bottom) < 0;
  return outside || part.scrollWidth > part.clientWidth + 2 || part.scrollHeight > part.clientHeight + 2;
}).map((part) => part.outerHTML.slice(0, 80))"""


def assert_one_screen(page):
    """Held either way, a phone shows every part whole, and the board is still large enough to play on."""
    for size in (ON_ITS_SIDE, UPRIGHT):
        page.set_viewport_size(size)
        assert page.locator("[data-part]:visible, .players li").evaluate_all(_CUT_OFF) == []
        board = page.locator("[data-part=board]").bounding_box()
        assert min(board["width"], board["height"]) >= 260


@contextmanager
def bad_gateway(page):
    """A proxy answers this tab in place of the server."""
    page.route("**/api/**", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    yield
    page.unroute("**/api/**")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def go_back(page):
    """Press Back. Playwright's own waits for ever on a page that Firefox restores from its cache."""
    page.evaluate("setTimeout(() => history.back())")  # after this call has been answered
