// The page's entry point. It shows the tab that the address names: Circle the Cat, or Nim.

import { openCat, setUpCat } from "./cat/tab.js";
import { byId } from "./dom.js";
import { migrateStorage } from "./migration.js";
import { openNim, setUpNim } from "./nim/tab.js";
import { setUpSharing } from "./share.js";
import { ignoreDoubleTaps } from "./taps.js";
import { setUpLanguage } from "./translation.js";

function showTab() {
  const tab = location.hash.startsWith("#nim") ? "nim" : "cat";
  for (const name of ["cat", "nim"]) {
    byId(name).hidden = name !== tab;
    byId(`${name}-tab`).setAttribute("aria-current", name === tab ? "page" : "false");
  }

  if (tab === "nim") openNim();
  else openCat();
}

migrateStorage();
setUpLanguage();
ignoreDoubleTaps();
setUpSharing();
setUpCat();
setUpNim();

addEventListener("hashchange", showTab);
showTab();
