// The players of a match: whose turn it is, their scores and their clocks.

import { find, make, say } from "../shared/kletka.js";

/**
 * @typedef {{name: string, mark: string, score: number | null, seconds: number | null,
 *   absent: boolean, won: boolean, out: boolean, note: string}} Player
 */

const IN_A_ROW = 4;
const list = find("#players", HTMLElement);

/** @param {Player[]} players @param {number | null} turn */
export function showPlayers(players, turn) {
  const rows = Math.ceil(players.length / IN_A_ROW);
  list.style.setProperty("--across", String(Math.ceil(players.length / rows)));
  list.style.setProperty("--beside", String(rows));
  list.style.setProperty("--half", String(Math.ceil(players.length / 2)));
  list.classList.toggle("few", rows === 1);
  list.replaceChildren(...players.map((player, seat) => card(player, seat === turn)));
}

/** @param {Player} player @param {boolean} toMove */
function card(player, toMove) {
  const note = player.won ? say("matches.script.winner") : player.note;
  const className = player.won ? "won" : player.out ? "out" : player.absent ? "absent" : "";
  const figures = [make("b", { className: "score" }, String(player.score ?? "")), make("span", { className: "clock" })];
  return make(
    "li",
    { className, ariaCurrent: toMove ? "true" : null, title: [player.name, note].filter(Boolean).join(" · ") },
    make("span", { className: "mark", innerHTML: player.mark }),
    make("span", { className: "name" }, player.name),
    make("div", {}, ...figures, make("small", {}, note)),
  );
}

/** @param {Player[]} players @param {number | null} running whose clock runs @param {number} spent its seconds since */
export function showClocks(players, running, spent) {
  players.forEach(({ seconds }, seat) => {
    if (seconds === null) return;
    const left = Math.ceil(Math.max(0, seconds - (seat === running ? spent : 0)));
    const clock = find(".clock", HTMLElement, list.children[seat]);
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  });
}
