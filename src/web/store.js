// Each tab keeps all that it knows in one state object, which is never changed in place.

/**
 * Holds a tab's state, and tells its listeners whenever that is replaced.
 * @template State
 */
export class Store {
  #state;

  /** @type {((state: State) => void)[]} */
  #listeners = [];

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
  }

  get state() {
    return this.#state;
  }

  /**
   * Replaces the state with `change(state, ...values)`.
   * @template {unknown[]} Values
   * @param {(state: State, ...values: Values) => State} change A pure function.
   * @param {Values} values
   */
  update(change, ...values) {
    const next = change(this.#state, ...values);
    if (next === this.#state) return;
    this.#state = next;
    for (const listener of this.#listeners) listener(this.#state);
  }

  /**
   * Calls `listener` now, and after each change.
   * @param {(state: State) => void} listener
   */
  subscribe(listener) {
    this.#listeners.push(listener);
    listener(this.#state);
  }

  /**
   * Calls `listener` whenever `select` gives another value than before.
   * @template Value
   * @param {(state: State) => Value} select
   * @param {(value: Value) => void} listener
   */
  watch(select, listener) {
    let last = select(this.#state);
    this.#listeners.push((state) => {
      const value = select(state);
      if (value === last) return;
      last = value;
      listener(value);
    });
  }
}

/**
 * The simplest change, which replaces some fields of a state.
 * @template State
 * @param {State} state
 * @param {NoInfer<Partial<State>>} changes
 * @returns {State}
 */
export function withFields(state, changes) {
  return { ...state, ...changes };
}
