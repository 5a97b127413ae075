// What a table shows, as app/table.py sends it, and how its parts are drawn.

/**
 * @typedef {[number, number]} Point
 * @typedef {{key: string, picture: string, label: string, turns: number, reach: number, tails?: Point[]}} Piece
 * @typedef {{key: string, centre: Point, outline: string, label: string, mark: string}} Place
 * @typedef {{piece: Piece, key: string, centre: Point, turn: number, movable: boolean,
 *   pending?: boolean, tail?: Place}} Laid
 * @typedef {{hand: Piece[], places: Place[], laid: Laid[], under: string, over: string,
 *   legal: Record<string, Record<string, number[]>> | null, confirm: boolean, active: boolean,
 *   in_view: Point[]}} Scene
 */

/** A match's page brings these once, and its frames leave them out. @type {Record<string, string>} */
const PICTURES = JSON.parse(document.getElementById("pictures")?.textContent ?? "{}");

/** @type {Scene} */
export const EMPTY = {
  hand: [], places: [], laid: [], under: "", over: "", legal: null, confirm: true, active: false, in_view: [],
};

// Signs as well as colours tell the marked places apart.
/** @type {Record<string, string>} */
const SIGNS = { forced: "M0-15V4M0 14v.1", controlled: "M-10-10 10 10M10-10-10 10" };

/**
 * A new SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {Node[]} children
 */
export function draw(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {Point} centre */
export const at = ([x, y]) => `translate(${x} ${y})`;

/** The centre of the cell `x,y`. @param {string} key @param {[Point, Point]} axes @returns {Point} */
export function centreOf(key, [east, north]) {
  const [x, y] = key.split(",").map(Number);
  return [x * east[0] + y * north[0], x * east[1] + y * north[1]];
}

/** @param {Piece} piece @param {number} turn */
export const angle = (piece, turn) => `${(-360 * turn) / piece.turns}deg`;

/** A piece's picture, in a group that can be turned. @param {Piece} piece */
export function turnable(piece, turn = 0) {
  const group = draw("g", { class: "turnable", style: `transform: rotate(${angle(piece, turn)})` });
  group.innerHTML = piece.picture || PICTURES[piece.key];
  return group;
}

/** A piece as a small picture of its own. @param {Piece} piece */
export function thumbnail(piece, turn = 0) {
  const reach = piece.reach + 2;
  const viewBox = `${-reach} ${-reach} ${2 * reach} ${2 * reach}`;
  const group = turnable(piece, turn);
  // On the table a long piece turns about its first cell, and here about its middle.
  const [x, y] = piece.tails?.[0] ?? [0, 0];
  if (piece.tails) group.append(draw("g", { transform: at([-x / 2, -y / 2]) }, ...group.children));
  return draw("svg", { viewBox, "aria-hidden": "true" }, group);
}

/** @param {Place} place */
export function drawPlace({ key, centre, outline, mark }) {
  const sign = SIGNS[mark] ? draw("path", { class: "sign", d: SIGNS[mark] }) : draw("circle", { class: "dot", r: 4 });
  const attributes = { class: `place ${mark}`, "data-place": key, transform: at(centre) };
  return draw("g", attributes, draw("polygon", { points: outline }), sign);
}

/** @param {Laid} laid */
export function drawLaid({ piece, key, centre, turn, movable, pending }) {
  const kinds = ["laid", movable && "movable", pending && "pending"].filter(Boolean);
  const attributes = { class: kinds.join(" "), "data-laid": piece.key, "data-at": key };
  return draw("g", { ...attributes, transform: at(centre) }, turnable(piece, turn));
}

/**
 * The spot with the least `distance`, if any is finite.
 * @template {{centre: Point}} T
 * @param {T[]} spots
 * @param {Point} from
 * @param {(dx: number, dy: number) => number} distance
 * @returns {T | undefined}
 */
export function nearest(spots, from, distance) {
  const measured = spots.map((spot) => ({ spot, far: distance(spot.centre[0] - from[0], spot.centre[1] - from[1]) }));
  return measured.filter(({ far }) => far < Infinity).sort((a, b) => a.far - b.far)[0]?.spot;
}
