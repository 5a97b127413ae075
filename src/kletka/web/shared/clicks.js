// A second click does nothing new: it neither repeats a button nor presses one that has just moved under it.
//
// A button that is meant to be pressed again and again, such as Undo, is marked `data-repeats`.

/** Not every phone counts taps, so two are a double one if they are this close. */
const TAP_MILLISECONDS = 350;
const TAP_PIXELS = 16;

/** @type {{control: Element | null, x: number, y: number, at: number}} */
let last = { control: null, x: 0, y: 0, at: -Infinity };
let touched = false;

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest("button, a, summary") : null);

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("pointerdown", (event) => (touched = event.pointerType !== "mouse"), true);

addEventListener(
  "click",
  (event) => {
    if (!event.detail) return; // by a key or a script
    const [control, first] = [controlOf(event), last];
    const now = { control, x: event.clientX, y: event.clientY, at: event.timeStamp };
    const close = now.at - first.at < TAP_MILLISECONDS && Math.hypot(now.x - first.x, now.y - first.y) < TAP_PIXELS;
    const second = touched ? close : event.detail > 1 && now.at - first.at < 2 * TAP_MILLISECONDS;
    const again = control?.hasAttribute("data-repeats") && first.control?.hasAttribute("data-repeats");
    // Only the first click is remembered, so that one who keeps clicking on purpose gets through.
    if (second && (control || first.control) && !again) swallow(event);
    else last = now;
  },
  true,
);

addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && controlOf(event)?.hasAttribute("data-repeats") === false && swallow(event),
  true,
);
