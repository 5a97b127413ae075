// A puzzle's table with the moves that the server has yet to answer. Pieces lie as they were put;
// whether they match, and whether the puzzle is solved, only the server says.

import { say } from "../shared/kletka.js";
import { centreOf } from "../shared/table/scene.js";

/** @import {Laid, Place, Point, Scene} from "../shared/table/scene.js" */
/**
 * @typedef {Record<string, [string, number]>} Layout each laid piece's place and turn
 * @typedef {{axes: [Point, Point], outline: string, around: Point[]}} Grid
 * @typedef {{table: Scene, grid: Grid, earlier: Layout[]}} Known
 */

/** @param {Known} frame @param {string[]} moves @returns {{scene: Scene, undoable: boolean}} */
export function withPending({ table, grid, earlier }, moves) {
  /** @type {Layout} */
  const known = Object.fromEntries(table.laid.map(({ piece, key, turn }) => [piece.key, [key, turn]]));
  const layouts = [known, ...earlier];
  for (const move of moves) {
    if (move !== "undo") layouts.unshift(after(layouts[0], move));
    else if (layouts.length > 1) layouts.shift();
  }
  const scene = layouts[0] === known ? { ...table, laid: withTails(table.laid, grid) } : sceneOf(layouts[0], table, grid);
  return { scene, undoable: layouts.length > 1 };
}

/** @param {Layout} layout @param {string} move @returns {Layout} */
function after(layout, move) {
  const [verb, piece, place, turn] = move.split(" ");
  const { [piece]: _, ...others } = layout;
  return verb === "restart" ? {} : verb === "lift" ? others : { ...others, [piece]: [place, Number(turn)] };
}

/** @param {Layout} layout @param {Scene} table @param {Grid} grid @returns {Scene} */
function sceneOf(layout, table, grid) {
  const pieces = [...table.hand, ...table.laid.map(({ piece }) => piece)].sort((a, b) => Number(a.key) - Number(b.key));
  const lying = pieces.flatMap((piece) => {
    if (!layout[piece.key]) return [];
    const [key, turn] = layout[piece.key];
    const pending = !table.laid.some((laid) => laid.piece === piece && laid.key === key && laid.turn === turn);
    return [{ piece, key, turn, pending, centre: centreOf(key, grid.axes), movable: !table.confirm }];
  });
  const laid = withTails(lying, grid);
  // Where each move is confirmed, the next tile is the server's to turn up.
  if (table.confirm) return { ...table, laid, hand: [], active: false };

  const [covered, before] = [cellsOf(laid), cellsOf(withTails(table.laid, grid))];
  const opened = covered.flatMap((cell) => grid.around.map((step) => shifted(cell, step)));
  const fixed = !grid.around.length;
  const kept = fixed || before.every((cell) => covered.includes(cell)) ? [...table.places.map(({ key }) => key), ...before] : [];
  const free = [...new Set([...kept, ...opened])].filter((cell) => !covered.includes(cell));
  const places = (free.length || laid.length ? free : ["0,0"]).map((cell) => placeOf(cell, grid));
  return { ...table, laid, places, hand: pieces.filter(({ key }) => !layout[key]), active: true };
}

/** Name the place under each long piece's second cell. @param {Laid[]} laid @param {Grid} grid @returns {Laid[]} */
function withTails(laid, grid) {
  return laid.map((each) => {
    const tail = each.piece.tails?.[each.turn];
    const step = tail && grid.around.find((cell) => centreOf(cell.join(), grid.axes).every((at, axis) => at === tail[axis]));
    return step ? { ...each, tail: placeOf(shifted(each.key, step), grid) } : each;
  });
}

/** @param {Laid[]} laid */
const cellsOf = (laid) => laid.flatMap(({ key, tail }) => (tail ? [key, tail.key] : [key]));

/** @param {string} cell @param {Point} step */
const shifted = (cell, step) => cell.split(",").map((at, axis) => Number(at) + step[axis]).join();

/** @param {string} key @param {Grid} grid @returns {Place} */
function placeOf(key, { axes, outline }) {
  return { key, centre: centreOf(key, axes), outline, label: say("match-page.script.place", { cell: key }), mark: "open" };
}
