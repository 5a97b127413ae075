// A lesson's board. Each slide is two steps: its question, and then its answer.

import { find, findAll, keepInAddress, part } from "../shared/kletka.js";
import { offerWholeScreen } from "./projector.js";

const slides = findAll(".slide", HTMLElement);
const last = 2 * slides.length - 1;
let step = 0;

/** @param {number} wanted */
function show(wanted) {
  const focused = document.activeElement?.matches("#reveal, #onward, #to-set");
  step = Math.max(0, Math.min(last, wanted));
  slides.forEach((slide, index) => (slide.hidden = index !== Math.floor(step / 2)));
  part("board").classList.toggle("revealed", step % 2 === 1);
  const next = step === last ? "to-set" : step % 2 ? "onward" : "reveal";
  for (const id of ["reveal", "onward", "to-set"]) part(id).hidden = id !== next;
  find("#back", HTMLButtonElement).disabled = !step;
  if (focused) part(next).focus();
  keepInAddress({ step: step || null });
}

part("back").onclick = () => show(step - 1);
part("reveal").onclick = part("onward").onclick = () => show(step + 1);
// A presenter's remote control sends Page Up and Page Down.
addEventListener("keydown", (event) => {
  const way = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[event.key];
  if (!way || event.altKey) return;
  event.preventDefault();
  show(step + way);
});
offerWholeScreen(part("board"));
show(Math.floor(Number(new URLSearchParams(location.search).get("step"))) || 0);
