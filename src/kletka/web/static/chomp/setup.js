// The pages on which a board is chosen: a new game, the solver and the divisor game.

import { Refusal, api, find, findAll } from "../kletka.js";
import { ChompBar, onBite } from "./bar.js";

const TYPING_MILLISECONDS = 400;

const form = find("#setup", HTMLFormElement);
const source = find("#source", HTMLInputElement);
const bar = find("#bar", ChompBar);
const fault = find("#fault", HTMLElement);
const bench = find(".bench", HTMLElement);
const editable = bar.hasAttribute("data-editable");

const options = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

let latest = 0;
let typing = 0;

/** Draw what the form says, after a click on `square` if there was one. @param {string} [square] */
async function refresh(square) {
  const ticket = ++latest;
  const solve = document.querySelector("#solve:checked") !== null;
  clearTimeout(typing);
  bench.ariaBusy = "true";
  try {
    const answer = await api(`/api/chomp/${editable ? "edit" : "solve"}`, { ...options(), square, solve });
    if (ticket !== latest) return;
    if (square) source.value = answer.board;
    show(answer);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (ticket !== latest) return;
    show({ picture: "", solved: true, verdict: "", answers: "", answers_caption: "" });
    fault.textContent = error.message;
  }
  bench.ariaBusy = "false";
}

/** @param {{picture: string, editable?: boolean, solved: boolean, verdict: string, answers: string, answers_caption: string}} answer */
function show(answer) {
  fault.replaceChildren();
  bar.draw(answer.picture, Boolean(answer.editable));
  find("#unsolved", HTMLElement).hidden = answer.solved;
  document.getElementById("verdict")?.replaceChildren(...(answer.verdict ? [answer.verdict] : []));
  for (const figure of findAll("#answers", HTMLElement)) {
    figure.hidden = !answer.answers;
    find("figcaption", HTMLElement, figure).textContent = answer.answers_caption;
    find("chomp-bar", ChompBar, figure).draw(answer.answers, false);
  }
  for (const link of findAll("[data-with-options]", HTMLAnchorElement)) link.href = withOptions(link.href);
  history.replaceState(null, "", withOptions(location.href));
}

/** @param {string} address */
function withOptions(address) {
  const url = new URL(address);
  for (const [name, value] of Object.entries(options())) url.searchParams.set(name, value);
  return url.href;
}

async function startGame() {
  const seats = [{ player: "human" }, { player: find("#opponent", HTMLSelectElement).value }];
  if (find("#second", HTMLInputElement).checked) seats.reverse();
  const { id } = await api("/api/matches", { game: "chomp", options: options(), seats });
  location.assign(`/play/${id}`);
}

// Each click builds on the last, so they are sent one at a time.
let clicks = Promise.resolve();
onBite(bar, (square) => (clicks = clicks.then(() => refresh(square))));

source.addEventListener("input", () => {
  clearTimeout(typing);
  if (source.value.trim()) typing = setTimeout(() => refresh(), TYPING_MILLISECONDS);
});
for (const control of findAll("[name=poison], #solve", HTMLElement)) control.onchange = () => refresh();
for (const example of findAll(".examples button", HTMLButtonElement)) {
  example.onclick = () => {
    source.value = example.value;
    refresh();
  };
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter) startGame();
  else refresh();
});

if (new URLSearchParams(location.search).get("poison") === "top") find("[name=poison]", HTMLSelectElement).value = "top";
refresh();
