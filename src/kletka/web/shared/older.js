// What the pages use and the browsers of 2021 lack. tests/web/test_older_browsers.py lists what to do without.

const STATES = "Busy Current Description Disabled Expanded Hidden Label MultiSelectable Pressed Selected ValueText";

/** @param {object} prototype @param {string} name @param {PropertyDescriptor & ThisType<any>} property */
function supply(prototype, name, property) {
  if (!(name in prototype)) Object.defineProperty(prototype, name, property);
}

for (const name of ["role", ...STATES.split(" ").map((state) => `aria${state}`)]) {
  const attribute = name.replace("aria", "aria-").toLowerCase();
  supply(Element.prototype, name, {
    get() {
      return this.getAttribute(attribute);
    },
    set(value) {
      if (value === null) this.removeAttribute(attribute);
      else this.setAttribute(attribute, value);
    },
  });
}

/** @param {object} prototype @param {string} name */
function supplyFlag(prototype, name) {
  supply(prototype, name, {
    get() {
      return this.hasAttribute(name);
    },
    set(value) {
      this.toggleAttribute(name, value);
    },
  });
}

supplyFlag(HTMLElement.prototype, "inert");

if (!("SubmitEvent" in globalThis)) {
  /** Enter in a field clicks its form's first button too. @type {Element | null} */
  let clicked = null;
  addEventListener("click", ({ target }) => (clicked = target instanceof Element ? target.closest("button") : null), true);
  addEventListener("submit", (event) => Object.assign(event, { submitter: clicked }), true);
}

if (!("HTMLDialogElement" in globalThis)) {
  const { prototype } = document.createElement("dialog").constructor;
  const opened = () => /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
  Object.assign(globalThis, { HTMLDialogElement: prototype.constructor });
  supplyFlag(prototype, "open");
  supply(prototype, "showModal", {
    value() {
      this.classList.add("stand-in");
      this.open = true;
      this.querySelector("button, input, select, textarea")?.focus();
    },
  });
  supply(prototype, "close", {
    value() {
      if (!this.open) return;
      this.open = false;
      this.dispatchEvent(new Event("close"));
    },
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && opened()?.close());
  addEventListener("submit", (event) => {
    if (!(event.target instanceof Element && event.target.matches("[method=dialog]"))) return;
    event.preventDefault();
    opened()?.close();
  });
}
