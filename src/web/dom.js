// Building and updating the page. Text only ever goes in as text.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`#${id} is missing`);
  return /** @type {T} */ (/** @type {Element} */ (element));
}

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {(Node | string)[]} children @returns {T} */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {(Node | string)[]} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Sets an element's text, unless a screen reader would then repeat itself. @param {string} id @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Shows a message, or hides its element if there is none. @param {string} id @param {string} [message] */
export function setNotice(id, message) {
  setText(id, message ?? "");
  byId(id).hidden = !message;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. @param {string} id @param {boolean} enabled */
export function setEnabled(id, enabled) {
  byId(id).ariaDisabled = String(!enabled);
}

/** @param {string} id @param {() => unknown} action runs on a click, unless the button is disabled */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => byId(id).ariaDisabled === "true" || action());
}

/** A second click of a double click does nothing. @param {string} id @param {() => unknown} action */
export function onSingleClick(id, action) {
  byId(id).addEventListener(
    "click",
    (event) => byId(id).ariaDisabled === "true" || event.detail > 1 || action(),
  );
}

/** Fills a list, and keeps its choice if that is still on offer. @param {HTMLSelectElement} select @param {Record<string, string>} choices */
export function setOptions(select, choices) {
  const kept = select.value;
  select.replaceChildren(
    ...Object.entries(choices).map(([value, label]) => html("option", { value }, label)),
  );
  if (kept in choices) select.value = kept;
}

/** Opens a dialog, and gives the value of the button that closes it. @param {string} id @returns {Promise<string>} */
export function showDialog(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
  );
}
