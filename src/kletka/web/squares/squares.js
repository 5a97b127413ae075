// Making, checking and completing one Latin or magic square.

import { Refusal, api, find } from "../shared/kletka.js";
import { Newest } from "../shared/newest.js";

const making = find("#make", HTMLFormElement);
const typed = find("#typed", HTMLFormElement);
const kind = find("[name=kind]", HTMLSelectElement, making);
const order = find("[name=order]", HTMLInputElement, making);
const text = find("textarea", HTMLTextAreaElement, typed);
const shown = find("#shown", HTMLElement);
const verdict = find("#verdict", HTMLElement);
const square = find("#square", HTMLElement);

const newest = new Newest((busy) => (shown.ariaBusy = String(busy)));

/** @param {string} action @param {Record<string, unknown>} body */
async function ask(action, body) {
  try {
    const answer = await newest.run((signal) => api(`/api/squares/${action}`, { kind: kind.value, ...body }, { signal }));
    if (action === "make") text.value = answer.text;
    square.innerHTML = answer.picture;
    verdict.textContent = answer.notes.join("\n");
    verdict.className = action === "make" ? "notice" : answer.sound ? "notice good" : "notice bad";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    square.replaceChildren();
    verdict.textContent = error.message;
    verdict.className = "notice bad";
  }
  verdict.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLFormElement} form @param {(choice: string) => void} act */
function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter instanceof HTMLButtonElement) act(event.submitter.value);
  });
}

onSubmit(making, (blanks) => ask("make", { order: order.valueAsNumber, blanks }));
onSubmit(typed, (action) => ask(action, { text: text.value }));
