import { api, find } from "../shared/kletka.js";

const form = find("#join", HTMLFormElement);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { id } = await api("/api/rooms/join", Object.fromEntries(new FormData(form)));
  location.assign(`/play/${id}`);
});
