// A form whose result is redrawn as it changes, and whose fields are the page's address.

import { announce, cutOff, find, say } from "./kletka.js";
import { Newest } from "./newest.js";

const TYPING_MILLISECONDS = 300;

const form = find("form[data-live]", HTMLFormElement);
const result = find("#result", HTMLElement);
const fault = find("#fault", HTMLElement);
const newest = new Newest((busy) => (result.ariaBusy = String(busy)));

async function redraw() {
  if (!form.checkValidity()) return;
  const filled = [...new FormData(form)].filter(([, value]) => value !== "");
  const address = `?${new URLSearchParams(filled.map(([name, value]) => [name, String(value)]))}`;
  // Not `request`, because a refusal comes as this same page with its reason.
  const { ok, text } = await newest.run((signal) =>
    fetch(address, { signal })
      .then(async (response) => ({ ok: response.ok, text: await response.text() }))
      .catch(cutOff),
  );
  const drawn = new DOMParser().parseFromString(text, "text/html");
  fault.textContent = drawn.querySelector("#fault")?.textContent ?? say("web.script.failed");
  if (!ok) return;
  result.replaceChildren(...find("#result", HTMLElement, drawn).childNodes);
  announce(result.querySelector("[data-summary]")?.textContent ?? "");
  history.replaceState(null, "", address);
}

let typing = 0;
form.addEventListener("input", (event) => {
  clearTimeout(typing);
  typing = setTimeout(redraw, event instanceof InputEvent ? TYPING_MILLISECONDS : 0);
});
form.addEventListener("submit", (event) => {
  if (event.submitter?.hasAttribute("formaction")) return;
  event.preventDefault();
  redraw();
});
form.querySelector("[data-shuffle]")?.addEventListener("click", () => {
  find("[name=seed]", HTMLInputElement, form).value = String(Math.floor(Math.random() * 1e6));
  redraw();
});
