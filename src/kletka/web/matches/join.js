import { keepForm } from "../shared/form.js";
import { api, find, leaveFor } from "../shared/kletka.js";

const form = find("#join", HTMLFormElement);

keepForm(form);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  leaveFor(async () => `/play/${(await api("/api/rooms/join", Object.fromEntries(new FormData(form)))).id}`);
});
