// Making, checking and completing one Latin or magic square.

import { edited, keepForm } from "../shared/form.js";
import { Refusal, api, find, keepInAddress, say } from "../shared/kletka.js";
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

/** The last square that Kletka made. Any other text is the user's work. */
let made = "";

const shownInAddress = () => new URLSearchParams(location.search).get("square-shown");

/** What a reload is to do with the text; with null, it is a puzzle as it was made. @param {string | null} action */
function keepShown(action) {
  if (action !== shownInAddress()) keepInAddress({ "square-shown": action });
}

/** @param {string} action @param {Record<string, unknown>} body */
async function ask(action, body) {
  try {
    const answer = await newest.run((signal) => api(`/api/squares/${action}`, { kind: kind.value, ...body }, { signal }));
    if (action === "make") {
      text.value = made = answer.text;
      edited(typed);
      keepShown(null);
    }
    square.innerHTML = answer.picture;
    verdict.textContent = answer.notes.join("\n");
    verdict.className = !answer.sound ? "notice bad" : action === "make" || body.as_puzzle ? "notice" : "notice good";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    square.replaceChildren();
    verdict.textContent = error.message;
    verdict.className = "notice bad";
  }
}

/** @param {HTMLFormElement} form @param {(choice: string) => Promise<void>} act */
function onSubmit(form, act) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (event.submitter instanceof HTMLButtonElement) await act(event.submitter.value);
    verdict.scrollIntoView({ block: "nearest" });
  });
}

onSubmit(making, async (blanks) => {
  if (text.value.trim() && text.value !== made && !confirm(say("numbers.squares-script.replace"))) return;
  await ask("make", { order: order.valueAsNumber, blanks });
});
kind.addEventListener("change", () => {
  verdict.replaceChildren(); // it was given by the other kind's rules
});
onSubmit(typed, (action) => {
  keepShown(action);
  return ask(action, { text: text.value });
});
typed.addEventListener("input", () => keepShown("check"));

// The server has drawn a square of its own, which gives way to the one in the address.
const action = shownInAddress();
keepForm(making, "square-");
keepForm(typed, "square-");
made = action ? text.defaultValue : text.value;
if (action === "check" || action === "complete") ask(action, { text: text.value });
else if (text.value !== text.defaultValue) ask("check", { text: text.value, as_puzzle: true });
