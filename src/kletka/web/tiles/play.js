// Playing a puzzle: each move is drawn at once and goes to the server, which answers with the table to show.

import { onReturn } from "../shared/fresh.js";
import { api, find, findAll, Refusal, say, showHeld } from "../shared/kletka.js";
import { Outbox, leadBack } from "../shared/outbox.js";
import { showStatus } from "../shared/table/screen.js";
import { TileTable } from "../shared/table/table.js";
import { withPending } from "./pending.js";
import "./puzzles.js";

/** @typedef {import("./pending.js").Known & {number: number, status: string, solved: boolean, clashing: boolean, hints_off: boolean}} Frame */

const RETRY_MILLISECONDS = 1500;

const root = find("#puzzle", HTMLElement);
const path = `/api/tiles/puzzles/${root.dataset.id}`;
const table = find("tile-table", TileTable);
const [advice, trouble] = ["advice", "trouble"].map((id) => find(`#${id}`, HTMLElement));
const [hint, follow, undo, restart] = ["hint", "follow", "undo", "restart"].map((id) => find(`#${id}`, HTMLButtonElement));

/** @type {Frame} */
let frame;
/** Whether moves have been kept waiting, so that the server's last word on the puzzle is stale. */
let held = false;
let gone = false;
/** The tokens of refused moves. An undo that withdraws one has nothing left to do. @type {Set<string>} */
const refused = new Set();
let sent = "";

/** @type {Outbox<Frame>} */
const outbox = new Outbox(root.dataset.id ?? "", {
  deliver({ withdraws, ...move }, options) {
    sent = move.token;
    return refused.has(withdraws) ? api(path, undefined, options) : api(`${path}/moves`, move, options);
  },
  show: receive,
  held(reason) {
    showHeld(reason);
    const before = held;
    held = reason !== null;
    if (held && !before) show();
  },
  refused() {
    refused.add(sent);
    show();
    look();
  },
});

/** @param {string} move */
function play(move) {
  /** @type {string[]} */
  const standing = [];
  for (const { move, token } of outbox.waiting) move === "undo" ? standing.pop() : standing.push(token);
  outbox.send({ move, withdraws: move === "undo" ? standing.pop() : undefined });
  show();
}

/** @param {Frame} answer */
function receive(answer) {
  if (!frame || answer.number >= frame.number) frame = answer;
  trouble.replaceChildren();
  show();
}

/** Catch up with the server, which is asked until there is something to show. */
async function look() {
  try {
    const now = await api(path);
    // While moves wait, their answers will tell; this one might hold them already.
    if (!frame || ((now.number > frame.number || now.hints_off !== frame.hints_off) && !outbox.waiting.length)) receive(now);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === 404) return end();
    if (frame) return;
    trouble.textContent = error.message;
    if (error.passing) setTimeout(look, RETRY_MILLISECONDS);
  }
}

function end() {
  gone = true;
  outbox.clear();
  showStatus(say("match-page.script.gone"), "bad");
  show();
}

function show() {
  if (!frame) return;
  const { scene, undoable } = withPending(frame, outbox.waiting.map(({ move }) => move));
  const waiting = outbox.waiting.length > 0;
  const over = !waiting && (frame.solved || (scene.confirm && !scene.hand.length));
  if (follow === document.activeElement) hint.focus();
  advise("", null);
  table.show({ ...scene, over: held ? "" : scene.over, active: scene.active && !gone });
  if (held) showStatus(say("match-page.script.unchecked"), "");
  else if (!gone) showStatus(frame.status, frame.solved ? "good" : frame.clashing ? "bad" : over ? "yours" : "");
  undo.disabled = !undoable || gone;
  restart.disabled = !scene.laid.length || gone;
  const following = document.getElementById("following");
  if (following) following.hidden = !over;
  if (over && document.activeElement === hint) following?.focus();
  hint.disabled = over || held || gone;
  hint.ariaDisabled = String(frame.hints_off);
  Object.assign(root.dataset, { number: frame.number, solved: frame.solved, confirm: scene.confirm });
}

/** @param {string} text @param {string | null} move */
function advise(text, move, outline = "") {
  advice.textContent = text;
  table.overlay.innerHTML = outline;
  Object.assign(follow, { hidden: !move, onclick: () => move && play(move) });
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
  advise(text, move, outline);
};
for (const link of findAll("[data-back]", HTMLAnchorElement)) leadBack(link, link.dataset.back ?? "", () => outbox.settled());
for (const link of findAll(".onward[data-back]", HTMLAnchorElement)) addEventListener("gone", () => location.replace(link.href)); // its tasks say why
undo.onclick = () => play("undo");
restart.onclick = () => {
  play("restart");
  scrollTo(0, 0);
};

table.addEventListener("tile-lay", (event) => {
  const { piece, place, turn, vacated } = /** @type {CustomEvent} */ (event).detail;
  if (vacated) play(`lift ${piece}`); // a piece is laid only on a free place
  play(`lay ${piece} ${place} ${turn}`);
});
table.addEventListener("tile-lift", (event) => play(`lift ${/** @type {CustomEvent} */ (event).detail.piece}`));
addEventListener("keydown", (event) => {
  if (event.altKey) return;
  if (event.code === (event.ctrlKey || event.metaKey ? "KeyZ" : "KeyU")) undo.click();
  else if (event.code === "KeyH" && !event.ctrlKey && !event.metaKey) hint.click();
});

look();
onReturn(() => frame && look());
