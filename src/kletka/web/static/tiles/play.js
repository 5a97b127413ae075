// Playing a puzzle: each move goes to the server, which answers with the table to show.

import { announce, api, find } from "../kletka.js";
import { TileTable } from "../table/table.js";
import "./choose.js";

/** @import {Scene} from "../table/scene.js" */
/** @typedef {{number: number, table: Scene, status: string, solved: boolean, clashing: boolean, can_undo: boolean}} Frame */

const root = find("#puzzle", HTMLElement);
const path = root.dataset.api ?? "";
const table = find("tile-table", TileTable);
const status = find("#status", HTMLElement);
const advice = find("#advice", HTMLElement);
const [hint, follow, undo, restart] = ["hint", "follow", "undo", "restart"].map((id) => find(`#${id}`, HTMLButtonElement));

/** @type {Frame} */
let frame;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;

/**
 * Run requests in order. The table is redrawn only after the last, so that a tile turned quickly does not jump back.
 * @param {() => Promise<Frame>} fetchFrame
 */
function inTurn(fetchFrame) {
  waiting += 1;
  const done = queue.then(async () => {
    try {
      frame = await fetchFrame();
    } catch (error) {
      frame = await api(path).catch(() => frame);
      throw error;
    } finally {
      waiting -= 1;
      if (!waiting && frame) show();
    }
  });
  queue = done.catch(() => {});
  return done.then(); // a promise of its own, so that a refusal reaches the toast
}

/** @param {string} move */
const play = (move) => inTurn(() => api(`${path}/moves`, { number: frame.number, move }));

function show() {
  const over = frame.solved || (frame.table.confirm && !frame.table.hand.length);
  if (advice.contains(document.activeElement)) hint.focus();
  advice.hidden = true;
  table.overlay.replaceChildren();
  table.show(frame.table);
  status.textContent = frame.status;
  status.classList.toggle("good", frame.solved);
  status.classList.toggle("bad", frame.clashing);
  undo.disabled = !frame.can_undo;
  restart.disabled = !frame.table.laid.length;
  const following = document.getElementById("following");
  if (following) following.hidden = !over;
  if (over && document.activeElement === hint) following?.focus();
  hint.disabled = over;
  Object.assign(root.dataset, { number: frame.number, solved: frame.solved, confirm: frame.table.confirm });
}

hint.onclick = async () => {
  await queue;
  const asked = frame;
  hint.ariaBusy = "true";
  /** @type {{text: string, move: string | null, outline: string}} */
  const { text, move, outline } = await api(`${path}/hint`).finally(() => (hint.ariaBusy = "false"));
  if (asked !== frame || waiting || !move) return;
  const [verb, piece, place, turn] = move.split(" ");
  if (verb === "lay") table.propose(piece, place, Number(turn));
  table.overlay.innerHTML = outline;
  find("p", HTMLElement, advice).textContent = text;
  announce(text);
  advice.hidden = false;
  advice.scrollIntoView({ block: "nearest" });
  follow.onclick = () => play(move);
};
undo.onclick = () => play("undo");
restart.onclick = () => play("restart");

table.addEventListener("tile-lay", (event) => {
  const { piece, place, turn } = /** @type {CustomEvent} */ (event).detail;
  play(`lay ${piece} ${place} ${turn}`);
});
table.addEventListener("tile-lift", (event) => play(`lift ${/** @type {CustomEvent} */ (event).detail.piece}`));
addEventListener("keydown", (event) => {
  if (event.altKey) return;
  if (event.code === (event.ctrlKey || event.metaKey ? "KeyZ" : "KeyU")) undo.click();
  else if (event.code === "KeyH" && !event.ctrlKey && !event.metaKey) hint.click();
});

table.extras.append(undo, hint);
inTurn(() => api(path));
