// What this browser remembers. One that is full, or set to keep nothing, plays on without.

/** @template T @param {() => T} use @param {T} otherwise */
function tried(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

/** @param {string} key @returns {any} null if there is nothing */
export const recall = (key) => tried(() => JSON.parse(localStorage.getItem(key) ?? "null"), null);

/** @param {string} key @param {unknown} value */
export const remember = (key, value) => tried(() => localStorage.setItem(key, JSON.stringify(value)), undefined);

/** @param {string} key */
export const forget = (key) => tried(() => localStorage.removeItem(key), undefined);

/** In order. @param {string} prefix */
export const keysFrom = (prefix) => tried(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).sort(), []);
