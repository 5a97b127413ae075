// The pages on which a board is chosen: a new game, the solver and the divisor game.

import { afterEdit, attempt, edited, keepForm } from "../shared/form.js";
import { Refusal, api, find, findAll, leaveFor } from "../shared/kletka.js";
import { Newest } from "../shared/newest.js";
import { ChompBar, onBite } from "./bar.js";

/**
 * @typedef {{board?: string, picture: string, editable?: boolean, solved: boolean, command?: string, verdict: string,
 *   answers: string, answers_caption: string, exports: string[], undrawn: string}} Answer
 */

/** @type {Answer} */
const NOTHING = { picture: "", solved: true, verdict: "", answers: "", answers_caption: "", exports: [], undrawn: "" };

const form = find("#setup", HTMLFormElement);
const source = find("#source", HTMLInputElement);
const poison = find("[name=poison]", HTMLSelectElement);
const bar = find("#bar", ChompBar);
const bench = find(".bench", HTMLElement);
const path = `/api/chomp/${bar.hasAttribute("data-editable") ? "edit" : "solve"}`;
const newest = new Newest((busy) => (bench.ariaBusy = String(busy)));
/** Whether a game starts from this page, and not from a link on it. */
const starts = document.getElementById("start") !== null;

const options = () => ({ [source.name]: source.value, poison: poison.value });
const question = () => ({ ...options(), solve: document.querySelector("#solve:checked") !== null });

function players() {
  const both = ["human", find("#opponent", HTMLSelectElement).value];
  return find("#second", HTMLInputElement).checked ? both.reverse() : both;
}

/** The question whose answer is on view, or on its way. */
let asked = "";

/** Draw what the form says, after a click on `square` if there was one. @param {string} [square] @returns {Promise<boolean>} */
function refresh(square) {
  return attempt(
    async () => {
      asked = JSON.stringify(question());
      const answer = await newest.run((signal) => api(path, { ...question(), square }, { signal })).catch(blankIfRefused);
      show(answer);
      if (!square) return;
      source.value = answer.board;
      asked = JSON.stringify(question());
      edited(form);
    },
    () => refresh(square),
  );
}

/** @param {unknown} error @returns {never} */
function blankIfRefused(error) {
  if (error instanceof Refusal && !error.passing) show(NOTHING);
  throw error;
}

/** @param {Answer} answer */
function show(answer) {
  bar.draw(answer.picture, Boolean(answer.editable));
  const command = document.getElementById("command");
  find("#unsolved", HTMLElement).hidden = answer.solved || Boolean(command && !answer.command);
  command?.replaceChildren(answer.command ?? "");
  for (const name of /** @type {const} */ (["verdict", "undrawn"])) {
    document.getElementById(name)?.replaceChildren(...(answer[name] ? [answer[name]] : []));
  }
  for (const part of findAll("[data-needs-picture]", HTMLElement)) part.hidden = !answer.picture;
  for (const link of findAll("[data-export]", HTMLElement)) link.hidden = !answer.exports.includes(link.dataset.export ?? "");
  for (const figure of findAll("#answers", HTMLElement)) {
    figure.hidden = !answer.answers;
    find("figcaption", HTMLElement, figure).textContent = answer.answers_caption;
    find("chomp-bar", ChompBar, figure).draw(answer.answers, false);
  }
}

/** The links take the form's choices along. */
function relink() {
  for (const link of findAll("[data-with-options]", HTMLAnchorElement)) {
    const seats = link.id === "more" ? players().map((player, seat) => [`player-${seat + 1}`, player]) : [];
    const address = new URL(link.href);
    for (const [name, value] of [...Object.entries(options()), ...seats]) address.searchParams.set(name, value);
    link.href = address.href;
  }
}

/** Each click builds on the last, so they are sent one at a time. @type {Promise<unknown>} */
let clicks = Promise.resolve();
onBite(bar, (square) => (clicks = clicks.then(() => refresh(square))));

async function startGame() {
  await clicks;
  const seats = players().map((player) => ({ player }));
  const { id } = await api("/api/matches", { game: "chomp", options: options(), seats });
  return `/play/${id}${question().solve ? "?overlay=on" : ""}`;
}

for (const example of findAll(".examples button", HTMLButtonElement)) {
  example.onclick = () => {
    source.value = example.value;
    edited(form);
  };
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (starts) leaveFor(startGame);
  else refresh();
});
keepForm(form);
form.addEventListener("input", relink);
afterEdit(form, () => source.value.trim() && JSON.stringify(question()) !== asked && refresh());
relink();
refresh();
