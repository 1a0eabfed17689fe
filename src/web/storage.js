// Values that the browser keeps between visits, as JSON.
//
// If the browser's storage is blocked or full, a value is kept in memory until the page is closed.

/** @typedef {"localStorage" | "sessionStorage"} Area `sessionStorage` belongs to this browser tab alone. */

/**
 * The JSON that the browser refused to store, by area and name.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} fallback The result if nothing is stored, or if what is stored cannot be read.
 * @param {Area} [area]
 * @returns {T}
 */
export function load(name, fallback, area = "localStorage") {
  try {
    const json = unsaved.get(area + name) ?? window[area].getItem(`nimcat.${name}`);
    if (json === null) return fallback;
    return JSON.parse(json) ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Area} [area]
 * @returns {boolean} Whether the browser stored it.
 */
export function save(name, value, area = "localStorage") {
  const json = JSON.stringify(value);
  try {
    window[area].setItem(`nimcat.${name}`, json);
    unsaved.delete(area + name);
    return true;
  } catch {
    unsaved.set(area + name, json);
    return false;
  }
}
