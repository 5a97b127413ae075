// Turns pointers, the wheel and keys into what a table can do. Mouse, pen and finger are alike.

import { ZOOM_STEP } from "./screen.js";

/** @import {Piece, Point} from "./scene.js" */
/** @import {TileTable} from "./table.js" */

const DRAG_PIXELS = 6;
const WHEEL_MILLISECONDS = 140;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {MouseEvent} event @returns {Point} */
const pointOf = (event) => [event.clientX, event.clientY];

/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {TileTable} table */
export function listenToPointers(table) {
  const { felt, tray, camera } = table;
  /** @type {Map<number, Point>} */
  const down = new Map();
  /** @type {{from: Point, piece: Piece | undefined, onFelt: boolean, moved: boolean} | null} */
  let press = null;
  let lastWheel = -Infinity;
  let dropped = false;
  /** @type {{point: Point, piece: Piece | undefined} | null} */
  let tapped = null;

  for (const surface of [felt, tray]) {
    surface.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      [dropped, tapped] = [false, null];
      down.set(event.pointerId, pointOf(event));
      if (press) press.moved = true;
      else press = { from: pointOf(event), piece: table.pieceOf(event), onFelt: surface === felt, moved: false };
    });
  }

  window.addEventListener("pointermove", (event) => {
    const [before, now] = [down.get(event.pointerId), pointOf(event)];
    if (!press || !before) return;
    press.moved ||= apart(press.from, now) > DRAG_PIXELS;
    if (!press.moved) return;
    down.set(event.pointerId, now);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      press.piece = undefined;
      camera.zoom(apart(now, other) / (apart(before, other) || 1), other);
    } else if (press.piece) table.drag(press.piece, press.from, now);
    else if (press.onFelt) camera.pan(now[0] - before[0], now[1] - before[1]);
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    window.addEventListener(type, (event) => {
      if (!down.delete(event.pointerId) || down.size || !press) return;
      const { piece, moved, onFelt } = press;
      press = null;
      dropped = moved;
      if (moved) table.drop(piece && type === "pointerup" ? pointOf(event) : null);
      else if (onFelt && type === "pointerup") tapped = { point: pointOf(event), piece };
    });
  }

  // A tap counts at its click, so that the second half of a double click on a button does not reach the table.
  felt.addEventListener("click", () => {
    if (tapped) table.tap(tapped.point, tapped.piece);
    tapped = null;
  });

  tray.addEventListener("click", (event) => {
    const piece = table.pieceOf(event);
    if (piece && !(dropped && event.detail)) table.take(piece);
  });

  /** @param {WheelEvent} event */
  function wheel(event) {
    const piece = press?.piece ?? table.pieceOf(event);
    if (piece && piece === table.piece && !event.ctrlKey) {
      if (event.timeStamp - lastWheel > WHEEL_MILLISECONDS) {
        lastWheel = event.timeStamp;
        table.turn(event.deltaY < 0 ? 1 : -1);
      }
    } else if (camera.contains(pointOf(event)) && (event.ctrlKey || document.activeElement === felt)) {
      camera.zoom(2 ** (-Math.max(-100, Math.min(100, event.deltaY)) / 300), pointOf(event));
    } else return; // the page scrolls past a table that is not in use
    event.preventDefault();
  }

  // Not on the table itself: Chrome sends no wheel to an element without a box.
  for (const surface of [felt, tray]) surface.addEventListener("wheel", wheel, { passive: false });
}

/** Keys go by their place on the keyboard, so that they work in any layout. @param {TileTable} table */
export function listenToKeys(table) {
  table.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const onFelt = event.target === table.felt;
    const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code);
    if (digit) table.takeNumber(Number(digit[1]));
    else if (event.code === "KeyR") table.turn(event.shiftKey ? 1 : -1);
    else if (event.code === "KeyN") table.nextPlace(event.shiftKey ? -1 : 1);
    else if (event.key in ARROWS) table.step(ARROWS[event.key]);
    else if (event.key === "Escape") table.cancel();
    else if (event.key === "Delete" || event.key === "Backspace") table.lift();
    else if (event.key === "+" || event.key === "=") table.camera.zoom(ZOOM_STEP);
    else if (event.key === "-") table.camera.zoom(1 / ZOOM_STEP);
    else if (event.key === "0") table.camera.fit();
    else if (onFelt && (event.key === "Enter" || event.key === " ")) table.enter();
    else return;
    event.preventDefault();
  });
}
