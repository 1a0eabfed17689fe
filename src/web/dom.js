// Helpers that build and update the page. None of them parses a string as HTML, so any text is safe to pass.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * Finds an element of `index.html`, and throws if it is missing or is not of this type.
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

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {T}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Creates an HTML element.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * Creates an SVG element.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Sets an element's text. The same text is not set twice, because a screen reader would read it out again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Shows a message in an element, or hides the element if there is no message.
 * @param {string} id
 * @param {string} [message]
 */
export function setNotice(id, message) {
  setText(id, message ?? "");
  byId(id).hidden = !message;
}

/**
 * Enables or disables a button. It uses `aria-disabled`, because `disabled` would take the keyboard's focus
 * away. The browser still sends clicks to such a button, so `onClick` and `onSingleClick` ignore them.
 * @param {string} id
 * @param {boolean} enabled
 */
export function setEnabled(id, enabled) {
  byId(id).ariaDisabled = String(!enabled);
}

/** @param {string} id */
export function isEnabled(id) {
  return byId(id).ariaDisabled !== "true";
}

/**
 * Whether this is the second click of a double click, or a later one.
 * @param {MouseEvent} event
 */
export function isRepeatedClick(event) {
  return event.detail > 1;
}

/**
 * Runs `action` on each click of a button, unless the button is disabled.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => {
    if (isEnabled(id)) action();
  });
}

/**
 * Like `onClick`, but a double click runs `action` only once.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSingleClick(id, action) {
  byId(id).addEventListener("click", (event) => {
    if (isEnabled(id) && !isRepeatedClick(event)) action();
  });
}

/**
 * Replaces the options of a drop-down list. The selected value stays selected if it is still among them.
 * @param {HTMLSelectElement} select
 * @param {Record<string, string>} labels The label of each option, by its value.
 */
export function setOptions(select, labels) {
  const selected = select.value;
  const options = Object.entries(labels).map(([value, label]) => html("option", { value }, label));
  select.replaceChildren(...options);
  if (selected in labels) select.value = selected;
}

/**
 * Opens a dialog, and waits until it is closed.
 * @param {string} id
 * @returns {Promise<string>} The value of the button that closed it.
 */
export function showDialog(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}
