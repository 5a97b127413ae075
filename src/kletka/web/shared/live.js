// A form whose result is redrawn as it changes, and whose fields are the page's address.

import { download } from "./download.js";
import { afterEdit, attempt, check, edited, watch } from "./form.js";
import { Refusal, announce, cutOff, find, say } from "./kletka.js";
import { Newest } from "./newest.js";

const form = find("form[data-live]", HTMLFormElement);
const result = find("#result", HTMLElement);
const newest = new Newest((busy) => (result.ariaBusy = String(busy)));

function query() {
  const filled = [...new FormData(form)].filter(([, value]) => value !== "");
  return `?${new URLSearchParams(filled.map(([name, value]) => [name, String(value)]))}`;
}

/** @param {Response} response */
const pageIn = async (response) => new DOMParser().parseFromString(await response.text().catch(cutOff), "text/html");

/** Not `request`, because a refusal comes as a page with its reason. @param {string} path @param {AbortSignal} signal */
async function ask(path, signal) {
  check(form);
  const response = await fetch(path + query(), { signal }).catch(cutOff);
  if (response.ok) return response;
  const reason = (await pageIn(response)).querySelector("#main .notice.bad")?.textContent;
  throw new Refusal(reason || say(`web.script.${response.status > 500 ? "offline" : "failed"}`), response.status);
}

function redraw() {
  return attempt(async () => {
    const drawn = await newest.run(async (signal) => pageIn(await ask(location.pathname, signal)));
    result.replaceChildren(...find("#result", HTMLElement, drawn).childNodes);
    announce(result.querySelector("[data-summary]")?.textContent ?? "");
  }, redraw);
}

// The server draws the form from the address, and has no form to show for a value out of bounds.
watch(form, () => form.checkValidity() && history.replaceState(history.state, "", query()));
afterEdit(form, redraw);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const file = event.submitter?.getAttribute("formaction");
  if (file) download((signal) => ask(file, signal));
  else redraw();
});
form.querySelector("[data-shuffle]")?.addEventListener("click", () => {
  find("[name=seed]", HTMLInputElement, form).value = String(Math.floor(Math.random() * 1e6));
  edited(form);
});
