// The tray of tiles to lay: a button for each, sized so that all are in view.

import { make } from "../kletka.js";
import { thumbnail } from "./scene.js";

/** @import {Piece, Scene} from "./scene.js" */

const IN_A_ROW = 7;
/** The columns for up to so many cells. With more, a tile or the board would be too small, so the tray scrolls. */
const GRIDS = [{ upTo: 12, columns: 6 }, { upTo: 32, columns: 8 }, { upTo: 50, columns: 10 }];

/** @param {HTMLElement} tray @param {Scene} scene @param {(piece: Piece) => number} turnOf */
export function fillTray(tray, { hand, laid, active }, turnOf) {
  // Tiles that may come back are counted, so that the rest keep their size. A long one needs a square to turn in.
  const pieces = [...hand, ...laid.filter(({ movable }) => movable).map(({ piece }) => piece)];
  const cells = pieces.reduce((sum, piece) => sum + (piece.tails ? 4 : 1), 0);
  tray.classList.toggle("many", cells > IN_A_ROW || cells > pieces.length);
  const grid = GRIDS.find(({ upTo }) => cells <= upTo);
  tray.classList.toggle("scrolls", !grid);
  tray.style.setProperty("--columns", String((grid ?? GRIDS[1]).columns));
  tray.replaceChildren(
    ...hand.map((piece) => {
      const properties = { className: piece.tails ? "long" : "", ariaLabel: piece.label, disabled: !active };
      const button = make("button", { type: "button", ...properties }, thumbnail(piece, turnOf(piece)));
      Object.assign(button.dataset, { piece: piece.key, repeats: "" }); // a second tap turns it
      return button;
    }),
  );
}
