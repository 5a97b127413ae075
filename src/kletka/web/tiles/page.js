// Tiles that turn when clicked.

import { announce, find, findAll } from "../shared/kletka.js";
import "../shared/live.js";

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest(".turner");
  if (!(button instanceof HTMLElement) || !button.parentElement) return;
  const steps = Number(button.dataset.steps ?? 0) + 1;
  button.dataset.steps = String(steps);
  find(".tile", SVGElement, button).style.transform = `rotate(${(-360 * steps) / Number(button.dataset.sides)}deg)`;
  for (const item of findAll("[data-position]", HTMLElement, button.parentElement)) {
    const current = Number(item.dataset.position) === steps % Number(button.dataset.positions);
    item.ariaCurrent = String(current);
    if (current && item instanceof HTMLLIElement) announce(item.textContent ?? "");
  }
});

// A typed tile has its own number of sides, until the player says otherwise.
for (const tile of findAll("[name=tile]", HTMLInputElement)) {
  tile.addEventListener("input", () => (find("[name=sides]", HTMLInputElement).value = ""));
}
