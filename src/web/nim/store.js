// The one state of the Nim tab.

import { Store } from "../store.js";
import { INITIAL_STATE } from "./model/state.js";

export const store = new Store(INITIAL_STATE);
