// Tiles that turn when clicked, and forms whose result is redrawn as they change.

import { Refusal, announce, find, findAll, say } from "../kletka.js";

const TYPING_MILLISECONDS = 300;

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest(".turner");
  if (!(button instanceof HTMLElement) || !button.parentElement) return;
  const steps = Number(button.dataset.steps ?? 0) + 1;
  button.dataset.steps = String(steps);
  find(".tile", SVGElement, button).style.rotate = `${(-360 * steps) / Number(button.dataset.sides)}deg`;
  for (const item of findAll("[data-position]", HTMLElement, button.parentElement)) {
    const current = Number(item.dataset.position) === steps % Number(button.dataset.positions);
    item.ariaCurrent = String(current);
    if (current && item instanceof HTMLLIElement) announce(item.textContent ?? "");
  }
});

const form = find("form[data-live]", HTMLFormElement);
const result = find("#result", HTMLElement);
const fault = find("#fault", HTMLElement);
let drawing = false;
let changed = false;

// One request at a time, and the newest fields win.
async function redraw() {
  changed = form.checkValidity();
  if (drawing) return;
  drawing = true;
  result.ariaBusy = "true";
  try {
    while (changed) {
      changed = false;
      const filled = [...new FormData(form)].filter(([, value]) => value !== "");
      const address = `?${new URLSearchParams(filled.map(([name, value]) => [name, String(value)]))}`;
      const response = await fetch(address).catch(() => Promise.reject(new Refusal(say("web.script.offline"), 0)));
      const drawn = new DOMParser().parseFromString(await response.text(), "text/html");
      fault.textContent = drawn.querySelector("#fault")?.textContent ?? say("web.script.failed");
      if (!response.ok) continue;
      result.replaceChildren(...find("#result", HTMLElement, drawn).childNodes);
      announce(result.querySelector("[data-summary]")?.textContent ?? "");
      history.replaceState(null, "", address);
    }
  } finally {
    drawing = false;
    result.ariaBusy = "false";
  }
}

let typing = 0;
form.addEventListener("input", (event) => {
  // A typed tile has its own number of sides, until the player says otherwise.
  const [tile, sides] = ["tile", "sides"].map((name) => form.elements.namedItem(name));
  if (event.target === tile && sides instanceof HTMLInputElement) sides.value = "";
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
