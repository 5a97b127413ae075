// The list of saved matches, and opening a written one.

import { api, find, findAll, say } from "../kletka.js";

const form = find("#import", HTMLFormElement);
const text = find("textarea", HTMLTextAreaElement, form);
const file = find("input", HTMLInputElement, form);
const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

for (const moment of findAll("[data-moment]", HTMLElement)) {
  moment.textContent = dates.format(Number(moment.dataset.moment) * 1000);
}

for (const button of findAll("[data-delete]", HTMLButtonElement)) {
  button.addEventListener("click", async () => {
    if (!confirm(say("matches.script.really-delete"))) return;
    await api(`/api/matches/${button.dataset.delete}`, undefined, { method: "DELETE" });
    location.reload();
  });
}

find("#choose-file", HTMLButtonElement).addEventListener("click", () => file.click());
file.addEventListener("change", async () => {
  text.value = (await file.files?.[0]?.text()) ?? "";
  form.requestSubmit();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { id } = await api("/api/transcripts", { text: text.value });
  location.assign(`/play/${id}`);
});
