// The list of a player's games.

import { api, findAll, say } from "../kletka.js";

for (const button of findAll("[data-delete]", HTMLButtonElement)) {
  button.onclick = async () => {
    if (!confirm(say("sudoku-play.script.confirm-delete"))) return;
    await api(`/api/sudoku/games/${button.dataset.delete}`, undefined, { method: "DELETE" });
    location.reload();
  };
}
