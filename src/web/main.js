// The page's entry point. It shows the tab that the address names: Circle the Cat, or Nim.

import { openCat } from "./cat/tab.js";
import { byId } from "./dom.js";
import { openNim } from "./nim/tab.js";

function showTab() {
  const tab = location.hash.startsWith("#nim") ? "nim" : "cat";
  for (const name of ["cat", "nim"]) {
    byId(name).hidden = name !== tab;
    byId(`${name}-tab`).ariaCurrent = name === tab ? "page" : null;
  }

  if (tab === "nim") openNim();
  else openCat();
}

addEventListener("hashchange", showTab);
showTab();
