// A list of saved games: their dates, and deleting one.

import { refresh } from "../shared/fresh.js";
import { api, findAll, say } from "../shared/kletka.js";

const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

function setUp() {
  for (const moment of findAll("[data-moment]", HTMLElement)) {
    moment.textContent = dates.format(Number(moment.dataset.moment) * 1000);
  }
  for (const button of findAll("[data-delete]", HTMLButtonElement)) {
    button.onclick = async () => {
      if (!confirm(say(`my-games.script.really-${button.dataset.ask}`, { title: button.dataset.title ?? "" }))) return;
      await api(`/api/games/${button.dataset.delete}`, undefined, { method: "DELETE" }).finally(() => refresh().catch(() => {}));
    };
  }
}

addEventListener("refreshed", setUp);
setUp();
