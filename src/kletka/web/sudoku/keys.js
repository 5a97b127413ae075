// Digits from the keys on the screen and from the keyboard.

import { make } from "../shared/kletka.js";

/** @typedef {import("./board.js").Key} Key */

/**
 * Fill `pad` with a button for each digit.
 * @param {HTMLElement} pad
 * @param {Key[]} keys
 * @param {(digit: number, shifted: boolean) => void} pressed
 */
export function layKeys(pad, keys, pressed) {
  const buttons = keys.map((key, index) => {
    const button = make("button", { type: "button", innerHTML: key.picture });
    button.dataset.repeats = "";
    button.onclick = (event) => pressed(index + 1, event.shiftKey);
    return button;
  });
  pad.replaceChildren(...buttons);
  pad.dataset.size = String(keys.length);
  return buttons;
}

/** Whether a key press belongs to a form or a dialog. @param {Event} event */
export function elsewhere(event) {
  if (!(event.target instanceof Element)) return false;
  // A tick keeps the focus after a click, and the digits typed next are still meant for the grid.
  if (event.target.matches("[type=radio], [type=checkbox]") && !event.target.closest("dialog")) {
    return event instanceof KeyboardEvent && /^(Arrow\w+| )$/.test(event.key);
  }
  return Boolean(event.target.closest("input, select, textarea, dialog"));
}

/**
 * The character on a key: by its place on the keyboard if the layout is not Latin, or Shift has changed it.
 * @param {KeyboardEvent} event
 */
export function character(event) {
  const [, placed] = /^(?:Digit|Numpad|Key)(.)$/.exec(event.code) ?? [];
  return /^[0-9a-z]$/i.test(event.key) ? event.key.toUpperCase() : (placed ?? event.key);
}

/**
 * The digit that a key stands for, or 0.
 * @param {KeyboardEvent} event
 * @param {Key[]} keys
 */
export function typedDigit(event, keys) {
  const typed = character(event);
  const listed = keys.findIndex((key) => key.press === typed) + 1;
  return listed || (/^[1-9]$/.test(typed) && Number(typed) <= keys.length ? Number(typed) : 0);
}

/** Whether Shift is held to make a note. @param {KeyboardEvent} event */
export function shifted(event) {
  const numeral = /^\d$/.test(event.key);
  // Windows hides Shift on the number pad, and sends Home, End or an arrow in place of the digit.
  if (event.code.startsWith("Numpad")) return event.shiftKey || (event.getModifierState("NumLock") && !numeral);
  // On a French keyboard Shift is how a digit is typed.
  return event.shiftKey && !numeral;
}
