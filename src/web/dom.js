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
 * Sets an attribute such as `aria-busy` to "true" or "false".
 * @param {Element} element
 * @param {string} name
 * @param {boolean} value
 */
export function setFlag(element, name, value) {
  element.setAttribute(name, String(value));
}

/**
 * Enables or disables a button. It uses `aria-disabled`, because `disabled` would take the keyboard's focus
 * away. The browser still sends clicks to such a button, so check `isEnabled` before acting on one.
 * @param {Element} button
 * @param {boolean} enabled
 */
export function setEnabled(button, enabled) {
  setFlag(button, "aria-disabled", !enabled);
}

/** @param {Element} button */
export function isEnabled(button) {
  return button.getAttribute("aria-disabled") !== "true";
}

/**
 * Runs an action on each click of an enabled button that names it in its `data-action`.
 * @param {Element} container
 * @param {Record<string, (value: string) => unknown>} actions Each gets the button's `value`.
 */
export function handleButtons(container, actions) {
  container.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.action && isEnabled(button)) actions[button.dataset.action](button.value);
  });
}

/**
 * The JSON of what each element was last built from.
 * @type {WeakMap<Element, string>}
 */
const builtFrom = new WeakMap();

/**
 * Replaces an element's children, unless they were built from the same data. So they keep their focus, their
 * scroll position and their animations while other parts of the page change.
 * @template T
 * @param {Element} element
 * @param {T} data
 * @param {(data: T) => (Node | string)[]} build
 * @returns {boolean} Whether the children were replaced.
 */
export function setChildren(element, data, build) {
  const json = JSON.stringify([data]);
  if (builtFrom.get(element) === json) return false;
  builtFrom.set(element, json);
  element.replaceChildren(...build(data));
  return true;
}

/**
 * Sets the options of a drop-down list, and selects one.
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} options
 * @param {string} selected
 */
export function setOptions(select, options, selected) {
  setChildren(select, options, () => options.map(([value, label]) => html("option", { value }, label)));
  setValue(select, selected);
}

/**
 * Sets a field's value. A field that already has it is left alone, since the player may be typing in it.
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} field
 * @param {string} value
 */
export function setValue(field, value) {
  if (field.value !== value) field.value = value;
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
