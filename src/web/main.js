// Shows the tab that the address names, in the reader's language.

import { openCat } from "./cat/tab.js";
import { byId } from "./dom.js";
import { openNim } from "./nim/tab.js";

function route() {
  const tab = location.hash.startsWith("#nim") ? "nim" : "cat";
  for (const name of ["cat", "nim"]) {
    byId(name).hidden = name !== tab;
    byId(`${name}-tab`).ariaCurrent = name === tab ? "page" : null;
  }
  if (tab === "nim") openNim();
  else openCat();
}

addEventListener("hashchange", route);
route();
