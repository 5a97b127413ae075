// The form that sets up a match.

import { keepForm } from "../shared/form.js";
import { api, find, findAll, leaveFor } from "../shared/kletka.js";

const form = find("#new-match", HTMLFormElement);
const count = find("#seat-count", HTMLSelectElement);
const rows = findAll(".seat", HTMLElement).map((row) => ({
  row,
  player: find("select", HTMLSelectElement, row),
  name: find("input", HTMLInputElement, row),
}));
const taken = () => rows.slice(0, Number(count.value));

function tidy() {
  rows.forEach(({ row, player, name }, seat) => {
    row.hidden = seat >= Number(count.value);
    name.parentElement?.toggleAttribute("hidden", player.value !== "human");
  });
  const friends = taken().some(({ player }) => player.value === "friend");
  document.getElementById("loopback")?.toggleAttribute("hidden", !friends);
}

form.addEventListener("change", tidy);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const options = [...new FormData(form)].filter(([name]) => form.querySelector(`#options [name="${name}"]`));
  const setup = {
    game: form.dataset.game,
    options: Object.fromEntries(options),
    seats: taken().map(({ player, name }) => ({ player: player.value, name: player.value === "human" ? name.value : "" })),
    clock: Number(find("#clock", HTMLSelectElement).value) || null,
    think: find("#think", HTMLInputElement).valueAsNumber,
  };
  leaveFor(async () => `/play/${(await api("/api/matches", setup)).id}`);
});
keepForm(form);
tidy();
