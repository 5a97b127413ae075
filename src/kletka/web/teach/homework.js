// One page for three links: the teacher's to the pupil, the pupil's own to hand in, and the one that they send.

import { attempt } from "../shared/form.js";
import { onReturn } from "../shared/fresh.js";
import { Refusal, addressOf, api, copy, find, leaveFor, make, part, say } from "../shared/kletka.js";

const [name, link] = [find("#name", HTMLInputElement), find("#link", HTMLInputElement)];
const round = new URLSearchParams(location.search).get("round");

/** @param {string} id @param {string} title */
function show(id, title) {
  for (const other of ["begin", "hand-in", "received"]) part(other).hidden = other !== id;
  Object.assign(part("set-title"), { hidden: !id, textContent: title });
}

/** @param {string} as */
const begin = (as) => attempt(() => leaveFor(async () => `/tasks?round=${(await api("/api/homework", { text: location.hash, name: as })).id}`));

/** @param {string} group */
async function takeIn(group) {
  const [fate] = await api(`/api/classes/${group}/homework`, { text: location.hash });
  if (!fate.taken) throw new Refusal(fate.text, 422);
  return `/teach/classes/${group}`;
}

async function readLink() {
  const { title, begun, handed_in, group } = await api("/api/homework/about", { text: location.hash });
  show(handed_in ? "received" : "begin", title);
  const onward = (/** @type {string} */ as) => make("button", { type: "button", className: "primary", onclick: () => begin(as) }, say("homework.script.go-on", { name: as }));
  part("begun").replaceChildren(...begun.map(onward));
  part("begun").hidden = !begun.length;
  part("start").classList.toggle("primary", !begun.length);
  part("whose").textContent = say("homework.script.whose", { name: handed_in });
  part("elsewhere").hidden = Boolean(group);
  Object.assign(part("take-in"), { hidden: !group, onclick: () => attempt(() => leaveFor(() => takeIn(group))) });
}

async function handIn() {
  const work = await api(`/api/homework/${encodeURIComponent(round ?? "")}`);
  show("hand-in", work.title);
  part("standing").textContent = `${work.name}. ${work.standing}`;
  link.value = `${new URL(addressOf("/homework"), location.href)}#${work.fragment}`;
  Object.assign(part("file"), { href: URL.createObjectURL(new Blob([link.value, "\n"], { type: "text/plain" })), download: `${work.name}.txt` });
  Object.assign(part("to-tasks"), { href: addressOf(`/tasks?round=${round}`) });
}

function look() {
  return attempt(round && !location.hash.includes("=") ? handIn : readLink, look);
}

part("start").onclick = () => begin(name.value);
name.onkeydown = (/** @type {KeyboardEvent} */ event) => void (event.key === "Enter" && begin(name.value));
part("copy").onclick = () => copy(link, say("homework.script.copied"));
addEventListener("hashchange", () => location.hash.includes("=") && (show("", ""), look()));
onReturn(look);
look();
