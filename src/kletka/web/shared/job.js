// A long request with a progress bar and a Cancel button: the `working` panel of parts.html.

import { find, stream } from "./kletka.js";
import { Newest } from "./newest.js";

/** Work that ends sooner than this shows no bar. */
const QUIET_MILLISECONDS = 400;

export class Job {
  running = false;
  #newest = new Newest((busy) => this.#show(busy));
  #timer = 0;
  #panel;
  #bar;
  /** What had the keyboard when the work began. @type {Element | null} */
  #starter = null;

  /** @param {HTMLElement} panel */
  constructor(panel) {
    this.#panel = panel;
    this.#bar = find("progress", HTMLProgressElement, panel);
    find("button", HTMLButtonElement, panel).onclick = () => this.cancel();
  }

  cancel() {
    this.#newest.cancel();
  }

  /**
   * What `work` gives, in place of any work before it.
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} work
   */
  run(work) {
    this.cancel();
    return this.#newest.run(work);
  }

  /**
   * Hand over each line that the server sends, but for its progress.
   * @param {string} path @param {unknown} body @param {(line: any) => void} each
   */
  lines(path, body, each) {
    return this.run(async (signal) => {
      for await (const line of stream(path, body, { signal })) {
        if (signal.aborted) return;
        if (line.progress) this.#bar.value = line.progress;
        else this.#bar.removeAttribute("value");
        if (!("progress" in line)) each(line);
      }
    });
  }

  /** @param {boolean} running */
  #show(running) {
    this.running = running;
    clearTimeout(this.#timer);
    if (running) {
      this.#starter = document.activeElement;
      this.#bar.removeAttribute("value");
      this.#timer = setTimeout(() => (this.#panel.hidden = false), QUIET_MILLISECONDS);
    } else {
      if (this.#panel.contains(document.activeElement) && this.#starter instanceof HTMLElement) this.#starter.focus();
      this.#panel.hidden = true;
    }
  }
}
