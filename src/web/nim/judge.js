// Judging a contest file, pasted or uploaded.

import { send } from "../api.js";
import { Latest, byId, notify, write } from "../dom.js";

/** @import { Schemas } from "../api.js" */

/** The rest of a longer output is left to the download. */
const SHOWN_CHARACTERS = 20_000;

const [input, file] = [byId("judge-input", HTMLTextAreaElement), byId("judge-file", HTMLInputElement)];
const download = byId("judge-download", HTMLAnchorElement);
const requests = new Latest(byId("judge"), (error) => notify("judge-error", error));
let route = "";

/** @param {Schemas["JudgeEntry"] | null} judge */
export function offerJudge(judge) {
  requests.cancel();
  notify("judge-error");
  byId("judge").hidden = judge === null;
  byId("judge-result").hidden = true;
  route = judge?.route ?? "";
  input.value = judge?.example ?? "";
  write("judge-label", `Paste an input file of ${judge?.problem}`);
}

/** @param {string | File} body */
function judge(body) {
  byId("judge-result").hidden = true;
  requests.run(
    () => send(route, { method: "POST", body }),
    (output) => {
      write("judge-output", output.length > SHOWN_CHARACTERS ? `${output.slice(0, output.lastIndexOf("\n", SHOWN_CHARACTERS))}\n…` : output);
      URL.revokeObjectURL(download.href);
      download.href = URL.createObjectURL(new Blob([output], { type: "text/plain" }));
      byId("judge-result").hidden = false;
    },
  );
}

byId("judge").addEventListener("submit", (event) => {
  event.preventDefault();
  judge(`${input.value}\n`);
});
// A file picked again after an edit must count as a change.
file.addEventListener("click", () => (file.value = ""));
file.addEventListener("change", () => file.files?.[0] && judge(file.files[0]));
