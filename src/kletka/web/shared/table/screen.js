// What the pages that are one screen share: the status, the way down, and the buttons that zoom a board.

import { find, make, say } from "../kletka.js";

export const ZOOM_STEP = 1.3;
/** A status longer than this is set in smaller type, of which two lines take no more room on a phone. */
const LONG_STATUS = 24;

/** @param {string} text @param {"yours" | "good" | "bad" | ""} tone */
export function showStatus(text, tone) {
  const status = find("#status", HTMLElement);
  if (status.textContent !== text) status.textContent = text;
  status.className = tone;
  status.classList.toggle("long", text.length > LONG_STATUS);
}

/** A button with a sign, to be pressed again and again. @param {string} name @param {string} sign @param {() => void} onclick */
export function tool(name, sign, onclick) {
  const label = say(`table.script.${name}`);
  const button = make("button", { type: "button", name, title: label, ariaLabel: label, onclick }, sign);
  button.toggleAttribute("data-repeats");
  return button;
}

/** @param {{zoom(factor: number): void, fit(): void}} view */
export const zoomButtons = (view) =>
  make(
    "div",
    { className: "zoom" },
    tool("zoom-in", "+", () => view.zoom(ZOOM_STEP)),
    tool("zoom-out", "−", () => view.zoom(1 / ZOOM_STEP)),
    tool("fit", "▣", () => view.fit()),
  );

/** Mark an element as a part that is always on the screen. @template {HTMLElement} T @param {string} name @param {T} element */
export function asPart(name, element) {
  element.dataset.part = name;
  return element;
}

find("#to-more", HTMLElement).onclick = () => find(".game > .screen + *", HTMLElement).scrollIntoView({ behavior: "smooth" });
