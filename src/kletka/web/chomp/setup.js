// The pages on which a board is chosen: a new game, the solver and the divisor game.

import { Refusal, api, find, findAll, leaveFor } from "../shared/kletka.js";
import { Newest, dropped } from "../shared/newest.js";
import { ChompBar, onBite } from "./bar.js";

const TYPING_MILLISECONDS = 400;

const form = find("#setup", HTMLFormElement);
const source = find("#source", HTMLInputElement);
const bar = find("#bar", ChompBar);
const fault = find("#fault", HTMLElement);
const bench = find(".bench", HTMLElement);
const editable = bar.hasAttribute("data-editable");

const options = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

const newest = new Newest((busy) => (bench.ariaBusy = String(busy)));
let typing = 0;

/** Draw what the form says, after a click on `square` if there was one. @param {string} [square] */
async function refresh(square) {
  const solve = document.querySelector("#solve:checked") !== null;
  clearTimeout(typing);
  try {
    const path = `/api/chomp/${editable ? "edit" : "solve"}`;
    const answer = await newest.run((signal) => api(path, { ...options(), square, solve }, { signal }));
    if (square) source.value = answer.board;
    show(answer);
  } catch (error) {
    if (dropped(error)) return;
    if (!(error instanceof Refusal)) throw error;
    show({ picture: "", solved: true, verdict: "", answers: "", answers_caption: "" });
    fault.textContent = error.message;
  }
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
  return `/play/${id}`;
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
  if (event.submitter) leaveFor(startGame);
  else refresh();
});

if (new URLSearchParams(location.search).get("poison") === "top") find("[name=poison]", HTMLSelectElement).value = "top";
refresh();
