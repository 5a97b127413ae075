// A grid's own digits and notes as part of an address: its cells with hyphens between, a digit as `_5`, notes as `125`.

/** @typedef {import("./editor.js").Entry} Entry */

const BASE = 36;

/** Empty if there is nothing but the puzzle. @param {Entry} entry */
export function marksOf({ givens, digits, notes }) {
  const cells = digits.map((digit, cell) => {
    if (givens[cell]) return "";
    return digit ? `_${digit.toString(BASE)}` : notes[cell].map((noted) => noted.toString(BASE)).join("");
  });
  return cells.some(Boolean) ? cells.join("-") : "";
}

/** The puzzle of `entry` with these marks. The server refuses those that do not fit. @param {Entry} entry @param {string} marks */
export function withMarks(entry, marks) {
  const cells = marks.split("-");
  return {
    ...entry,
    digits: cells.map((text, cell) => (text.startsWith("_") ? parseInt(text.slice(1), BASE) : entry.givens[cell])),
    notes: cells.map((text) => (text.startsWith("_") ? [] : [...text].map((noted) => parseInt(noted, BASE)))),
  };
}
