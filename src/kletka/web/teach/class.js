// A teacher's page of one class: its table is kept up to date, and any cell of it opens the pupil's work.

import { download } from "../shared/download.js";
import { attempt } from "../shared/form.js";
import { refresh } from "../shared/fresh.js";
import { Refusal, api, find, leaveFor, part, request, say } from "../shared/kletka.js";
import { Newest, dropped } from "../shared/newest.js";
import { offerWholeScreen } from "./projector.js";
import { setUpHomework } from "./setting.js";

const REFRESH_MILLISECONDS = 3000;

const path = `/api/classes/${part("class").dataset.id}`;
const [dialog, slider] = [find("#work", HTMLDialogElement), find("#step", HTMLInputElement)];
const name = find("#class-name", HTMLInputElement);
const looking = new Newest();
let opened = { round: "", task: "", name: "" };

/** The table is drawn anew, so the place in it has to be kept. */
async function catchUp() {
  const [focused, scrolled] = [document.activeElement?.id ?? "", document.getElementById("results")?.scrollLeft ?? 0];
  await refresh();
  document.getElementById("results")?.scrollTo(scrolled, 0);
  if (document.activeElement === document.body) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function watch() {
  try {
    if (!document.hidden) await catchUp();
    if (dialog.open && slider.value === slider.max) await look();
    if (part("lost").textContent) for (const id of ["lost", "fault"]) part(id).replaceChildren();
  } catch (error) {
    // The class or the pupil has been deleted, and the names go from this screen too.
    if (error instanceof Refusal && error.status === 404) return location.reload();
    if (error instanceof Refusal) part("lost").textContent = say("classes.script.lost");
    else if (!dropped(error)) throw error;
  }
  setTimeout(watch, REFRESH_MILLISECONDS);
}

/** @param {string} [step] by default, the last */
async function look(step) {
  const address = `${path}/pupils/${opened.round}/tasks/${opened.task}${step ? `?step=${step}` : ""}`;
  const moment = await looking.run((signal) => api(address, undefined, { signal }));
  opened.name = moment.name;
  part("pupil").textContent = say("classes.script.task", { name: moment.name, number: opened.task });
  part("question").textContent = moment.question;
  part("picture").innerHTML = moment.picture;
  part("moment").textContent = moment.text;
  part("pin").textContent = say("classes.script.pin", { pin: moment.pin });
  part("coming-back").hidden = !moment.pin;
  Object.assign(slider, { hidden: !moment.steps, max: moment.steps }, step ? {} : { value: moment.step });
}

part("class").addEventListener("click", async ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button?.id === "csv") download((signal) => request(`${path}/table`, undefined, { signal }));
  if (!button?.dataset.round) return;
  opened = { round: button.dataset.round, task: button.dataset.task ?? "", name: "" };
  await look();
  part("coming-back").removeAttribute("open");
  if (!dialog.open) dialog.showModal();
});
part("class").addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.id !== "hints") return;
  if (!(await attempt(() => api(`${path}/hints`, { allowed: target.checked })))) target.checked = !target.checked;
  else await catchUp();
});
part("rename").onclick = async () => {
  await api(`${path}/name`, { name: name.value });
  part("naming").removeAttribute("open");
  find("#naming summary", HTMLElement).focus();
  await catchUp();
};
name.onkeydown = (/** @type {KeyboardEvent} */ event) => void (event.key === "Enter" && (event.preventDefault(), part("rename").click()));
part("close").onclick = () => dialog.close();
slider.oninput = () => look(slider.value);
part("remove").onclick = async () => {
  if (!confirm(say("classes.script.really-remove", { name: opened.name }))) return;
  await api(`${path}/pupils/${opened.round}`, undefined, { method: "DELETE" });
  dialog.close();
  await catchUp();
};
part("delete").onclick = () => {
  if (!confirm(say("classes.script.really-delete"))) return;
  leaveFor(() => api(path, undefined, { method: "DELETE" }).then(() => "/teach/classes"));
};
setUpHomework(path, catchUp);
if ("live" in part("class").dataset) {
  offerWholeScreen(part("invitation"));
  part("leave").onclick = () => {
    if (!confirm(say("classes.script.really-leave", { key: part("key").textContent ?? "" }))) return;
    leaveFor(() => api(`${path}/leave`, {}).then(() => "/teach/classes"));
  };
  setTimeout(watch, REFRESH_MILLISECONDS);
}
