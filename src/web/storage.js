// What the browser keeps between visits. Where it keeps nothing, things last until the page is closed.

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name @param {T} fallback
 * @param {"localStorage" | "sessionStorage"} [where] the second is for this tab alone
 * @returns {T}
 */
export function load(name, fallback, where = "localStorage") {
  try {
    return (
      JSON.parse(unsaved.get(where + name) ?? window[where].getItem(`nimcat.${name}`) ?? "null") ?? fallback
    );
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value @param {"localStorage" | "sessionStorage"} [where] */
export function save(name, value, where = "localStorage") {
  try {
    window[where].setItem(`nimcat.${name}`, JSON.stringify(value));
    unsaved.delete(where + name);
  } catch {
    unsaved.set(where + name, JSON.stringify(value));
  }
}
