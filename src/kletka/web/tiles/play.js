// Playing a puzzle: each move goes to the server, which answers with the table to show.

import { onReturn } from "../shared/fresh.js";
import { announce, api, find, showHeld } from "../shared/kletka.js";
import { Outbox } from "../shared/outbox.js";
import { TileTable } from "../shared/table/table.js";
import "./puzzles.js";

/** @import {Scene} from "../shared/table/scene.js" */
/** @typedef {{number: number, table: Scene, status: string, solved: boolean, clashing: boolean, can_undo: boolean}} Frame */

const root = find("#puzzle", HTMLElement);
const path = `/api/tiles/puzzles/${root.dataset.id}`;
const table = find("tile-table", TileTable);
const status = find("#status", HTMLElement);
const advice = find("#advice", HTMLElement);
const [hint, follow, undo, restart] = ["hint", "follow", "undo", "restart"].map((id) => find(`#${id}`, HTMLButtonElement));

/** @type {Frame} */
let frame;
/** @type {Outbox<Frame>} */
const outbox = new Outbox(root.dataset.id ?? "", {
  deliver: (move, options) => api(`${path}/moves`, move, options),
  show: receive,
  held: showHeld,
  refused: () => api(path).then(receive),
});

/** @param {string} move */
const play = (move) => outbox.send({ move });

/** The table is redrawn only after the last move, so that a tile turned quickly does not jump back. @param {Frame} answer */
function receive(answer) {
  if (!frame || answer.number >= frame.number) frame = answer;
  if (!outbox.waiting.length) show();
}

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
  await outbox.settled();
  const asked = frame;
  hint.ariaBusy = "true";
  /** @type {{text: string, move: string | null, outline: string}} */
  const { text, move, outline } = await api(`${path}/hint`).finally(() => (hint.ariaBusy = "false"));
  if (asked !== frame || outbox.waiting.length || !move) return;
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
api(path).then(receive);
onReturn(() => api(path).then((now) => now.number !== frame?.number && receive(now)));
