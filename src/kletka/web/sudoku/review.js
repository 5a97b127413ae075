// Stepping through a solved game: each digit with its verdict, where the time went, and what to practise.

import { Job } from "../shared/job.js";
import { Refusal, addressOf, api, button, find, keepInAddress, leaveFor, make, part, say } from "../shared/kletka.js";
import { elsewhere } from "./keys.js";

/**
 * @typedef {{text: string, picture: string, lesson: string | null}} Seen
 * @typedef {Seen & {number: number, kind: string, heading: string, spent: number, pause: boolean, easiest: Seen | null}} Moment
 */

const slider = find("#slider", HTMLInputElement);
const address = new URLSearchParams(location.search);
const game = address.get("game") ?? "";
const path = `/api/sudoku/games/${encodeURIComponent(game) || "none"}`;

/** @type {Moment[]} */
const moments = [];
let at = 0;

const notable = () => moments.findIndex((moment, index) => index > at && (moment.pause || moment.kind !== "follows"));

/** @param {number} index @param {boolean} [easiest] show the move that was there, in place of the one made */
function show(index, easiest = false) {
  const moment = moments[index];
  if (!moment) return;
  const seen = (easiest && moment.easiest) || moment;
  at = slider.valueAsNumber = index;
  part("diagram").innerHTML = seen.picture;
  part("moment").className = `notice ${easiest ? "" : moment.kind}`;
  find("#moment p", HTMLElement).hidden = easiest;
  part("kind").textContent = `${say(`sudoku-review.script.kinds.${moment.kind}`)}.`;
  part("heading").textContent = moment.heading;
  part("reasoning").textContent = seen.text;
  Object.assign(part("lesson"), { hidden: !seen.lesson, href: addressOf(seen.lesson ?? "/") });
  Object.assign(button("easiest"), { hidden: !moment.easiest, ariaPressed: String(easiest), onclick: () => swap(!easiest) });
  part("notable").textContent = say(`sudoku-review.script.${notable() < 0 ? "to-summary" : "notable"}`);
  [...part("times").children].forEach((bar, other) => bar.classList.toggle("current", other === at));
  keepInAddress({ digit: at ? at + 1 : null });
}

/** On a phone its button is below the fold, and the grid above it. @param {boolean} easiest */
function swap(easiest) {
  show(at, easiest);
  part("diagram").scrollIntoView({ block: "nearest" });
}

/** @param {{title: string, summary: string[], advice: string, button: string, practise: string}} ending */
function finish({ title, summary, advice, button, practise }) {
  const longest = Math.max(1, ...moments.map(({ spent }) => spent));
  const bars = moments.map(({ kind, spent }, index) => {
    const bar = make("i", { className: kind });
    bar.style.height = `${(100 * spent) / longest}%`;
    return make("span", { onclick: () => show(index) }, bar);
  });
  part("times").replaceChildren(...bars);
  slider.max = String(moments.length - 1);
  find("#ending h2", HTMLElement).textContent = title;
  part("summary").replaceChildren(...summary.map((line) => make("li", {}, line)));
  part("advice").textContent = advice;
  Object.assign(part("practise"), { textContent: button, href: addressOf(practise) });
  part("ending").hidden = find(".table", HTMLElement).hidden = false;
  show(Math.max(0, Math.min(moments.length, Number(address.get("digit")) || 1) - 1));
  part("moment").scrollIntoView({ block: "nearest" });
}

button("earlier").onclick = () => show(at - 1);
button("later").onclick = () => show(at + 1);
button("notable").onclick = () => (notable() < 0 ? part("ending").focus() : show(notable()));
button("play-on").onclick = () => leaveFor(async () => `/sudoku/play?game=${(await api(`${path}/play-on`, { number: moments[at].number })).id}`);
slider.oninput = () => show(slider.valueAsNumber);
addEventListener("keydown", (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (way && !elsewhere(event) && !event.altKey) show(at + way);
});
find("#to-game", HTMLAnchorElement).search = new URLSearchParams({ game }).toString();

new Job(part("working"))
  .lines(`${path}/review`, {}, (line) => (line.summary ? finish(line) : moments.push(line)))
  .catch((error) => {
    const reason = error instanceof Refusal ? error.message : say("sudoku-review.script.stopped");
    part("complaint").replaceChildren(reason, " ", make("a", { href: location.href }, say("sudoku-review.script.retry")));
  });
