// Keeps the saved part of the state in the browser's storage, which all tabs of the browser share.

import { load, save } from "../../storage.js";
import { withFields } from "../../store.js";
import { INITIAL_STATE, withSaved } from "../model/state.js";
import { store } from "../store.js";

/** @import { Saved } from "../model/state.js" */

const ENTRIES = /** @type {(keyof Saved)[]} */ (Object.keys(INITIAL_STATE.saved));

/** What the storage held when it was last read. It need not be written back. */
let loaded = INITIAL_STATE.saved;

export function keepSaved() {
  loadSaved();
  // Each browser tab goes back to its own last game. A new one starts with the last game of any tab.
  store.update(withFields, { lastGameId: load("current", load("current", null), "sessionStorage") });

  for (const name of ENTRIES) {
    store.watch(
      (state) => state.saved[name],
      (value) => {
        if (value !== loaded[name]) save(name, value);
      },
    );
  }
  store.watch(
    (state) => state.lastGameId,
    (id) => {
      save("current", id);
      save("current", id, "sessionStorage");
    },
  );

  // A tab that the browser had frozen has missed the `storage` events of other tabs.
  addEventListener("storage", loadSaved);
  document.addEventListener("visibilitychange", loadSaved);
}

function loadSaved() {
  const entries = ENTRIES.map((name) => [name, load(name, INITIAL_STATE.saved[name])]);
  loaded = Object.fromEntries(entries);
  store.update(withSaved, loaded);
}
