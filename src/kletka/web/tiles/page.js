// Tiles that turn when clicked, and the fields of the tile pages that depend on each other.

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

// These listen on the way down, so that the form is whole by the time that its address is written.

// Another list of tiles starts at its first page.
for (const page of findAll("[name=page]", HTMLInputElement)) {
  page.form?.addEventListener("input", ({ target }) => target === page.form?.clockwise || (page.value = ""), true);
}

// Typed tiles are one of the sets. They are put aside while another is chosen.
for (const own of findAll("[name=own]", HTMLInputElement)) {
  const set = find("[name=set]", HTMLSelectElement);
  let typed = own.value;
  own.form?.addEventListener(
    "input",
    ({ target }) => {
      if (target === own) [typed, set.value] = [own.value, "own"];
      if (target === set) own.value = set.value === "own" ? typed : "";
    },
    true,
  );
}
