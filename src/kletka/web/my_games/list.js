// A list of saved games: their dates, and deleting one.

import { api, findAll, say } from "../shared/kletka.js";

const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

for (const moment of findAll("[data-moment]", HTMLElement)) {
  moment.textContent = dates.format(Number(moment.dataset.moment) * 1000);
}

for (const button of findAll("[data-delete]", HTMLButtonElement)) {
  button.addEventListener("click", async () => {
    if (!confirm(say("my-games.script.really-delete", { title: button.dataset.title ?? "" }))) return;
    await api(`/api/games/${button.dataset.delete}`, undefined, { method: "DELETE" });
    location.reload();
  });
}
