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
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Shows a message, or hides its element if there is none. @param {string} id @param {unknown} [message] */
export function notify(id, message) {
  write(id, message instanceof Error ? message.message : String(message ?? ""));
  byId(id).hidden = !message;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. @param {string} id @param {boolean} enabled */
export function enable(id, enabled) {
  byId(id).ariaDisabled = String(!enabled);
}

/** @param {string} id @param {() => unknown} action runs on a click, unless the button is disabled */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => byId(id).ariaDisabled === "true" || action());
}

/** @param {number | bigint} count @param {string} noun @returns {string} */
export function counted(count, noun) {
  return `${count} ${noun}${String(count) === "1" ? "" : "s"}`;
}

/** Runs a card's requests, of which only the latest matters, and shows that it waits. */
export class Latest {
  #turn = 0;

  /** @param {Element} card @param {(error?: unknown) => void} report gets the latest failure, or nothing on success */
  constructor(card, report) {
    this.card = card;
    this.report = report;
  }

  /** @template T @param {() => Promise<T>} ask @param {(answer: T) => void} show */
  async run(ask, show) {
    const turn = ++this.#turn;
    this.card.ariaBusy = "true";
    const [outcome] = await Promise.allSettled([(async () => ask())()]);
    if (turn !== this.#turn) return;
    this.cancel();
    this.report(outcome.status === "rejected" ? outcome.reason : undefined);
    if (outcome.status === "fulfilled") show(outcome.value);
  }

  cancel() {
    this.#turn++;
    this.card.ariaBusy = "false";
  }
}
