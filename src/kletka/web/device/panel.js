// The panel that says what is kept on this device.

import { Refusal, find, part, say } from "../shared/kletka.js";
import { megabytes } from "./notices.js";
import { askToKeep, offline } from "./offline.js";
import "./packs.js";
import { downloadEverything, fromHost, news, state } from "./python.js";

const root = new URL("../../../../", import.meta.url);
const everything = find("#everything", HTMLButtonElement);
/** The bytes of the heavy parts that the device lacks. @type {number | undefined} */
let lacking;

function draw() {
  const works = state.phase !== "too-old";
  const installed = matchMedia("(display-mode: standalone)").matches;
  const copy = offline.copy === "stored" && lacking === 0 ? "all-stored" : offline.copy;
  const sentence = works ? say(`device.script.copy.${copy}`) : "";
  if (part("copy").textContent !== sentence) part("copy").textContent = sentence;
  part("lasting").textContent = works && !state.trouble ? say(`device.script.${offline.lasting ? "lasting" : "may-be-erased"}`) : "";
  part("install").hidden = !works || !offline.install;
  part("how-to-install").hidden = !works || installed || Boolean(offline.install) || offline.copy === "impossible";
  everything.hidden = copy !== "stored" || !lacking;
  everything.textContent = say("device.script.everything", { megabytes: megabytes(lacking ?? 0) });
}

async function count() {
  const site = /** @type {Site} */ (await (await fromHost(new URL("../../site.json", import.meta.url))).json());
  let bytes = 0;
  for (const each of Object.values(site.parts)) if (each.modules && !(await packs.stored(root, each))) bytes += each.bytes;
  lacking = bytes;
  draw();
}

part("install").onclick = () => offline.install?.();
everything.onclick = async () => {
  everything.disabled = true;
  askToKeep();
  const fetched = await downloadEverything();
  await count().finally(() => (everything.disabled = false));
  if (lacking) throw new Refusal(say(`device.script.${fetched ? "no-room" : "not-downloaded"}`), 0);
};
news.addEventListener("change", draw);
draw();
count().catch(() => {});
