// Judging a contest file, pasted or uploaded.

import { get, send } from "../api.js";
import { byId, setNotice, setText } from "../dom.js";
import { t } from "../language.js";
import { LatestRequest } from "../latest.js";
import { load, save } from "../storage.js";
import { fileErrorInWords } from "./errors.js";

/** @import { Schemas } from "../api.js" */

/** The rest of a longer output is left to the download. */
const MAX_SHOWN_CHARACTERS = 20_000;

const input = byId("judge-input", HTMLTextAreaElement);
const [file, rule, misere] = ["judge-file", "judge-rule", "judge-misere"].map((id) =>
  byId(id, HTMLInputElement),
);
const download = byId("judge-download", HTMLAnchorElement);
const requests = new LatestRequest(byId("judge"), (error) =>
  setNotice("judge-error", fileErrorInWords(error)),
);
/** @type {Schemas["GameList"] | undefined} */
let list;
let game = "";

/** Shows the card if the game has a contest format. @param {string} name */
export function showJudgeCard(name) {
  game = name;
  file.value = "";
  byId("judge").hidden = true;
  forgetResult();
  requests.run(
    async () => (list ??= await get("/nim")),
    (known) => {
      const judge = known?.games.find((entry) => entry.name === name)?.judge;
      if (!judge) return;
      const ownRule = new URLSearchParams(judge.route.split("?")[1]).get("rule") ?? "";
      const kept = load(`judge.${name}`, { text: judge.example, rule: ownRule, misere: false });
      [input.value, rule.value, misere.checked] = [kept.text, kept.rule, kept.misere];
      setText("judge-label", t("Paste an input file of {}", judge.problem));
      byId("judge-play").hidden = !ownRule;
      byId("judge").hidden = false;
    },
  );
}

function forgetResult() {
  requests.cancel();
  setNotice("judge-error");
  byId("judge-result").hidden = true;
}

/** Judges the file if one is chosen, and otherwise the text. */
function judge() {
  const chosen = file.files?.[0];
  const query = byId("judge-play").hidden
    ? ""
    : `?${new URLSearchParams({ rule: rule.value, misere: String(misere.checked) })}`;
  forgetResult();
  requests.run(
    () => send(`/nim/${game}/judge${query}`, { method: "POST", body: chosen ?? `${input.value}\n` }),
    (output) => {
      setText(
        "judge-source",
        chosen ? t("The output for {}", chosen.name) : t("The output for the pasted text"),
      );
      setText(
        "judge-output",
        output.length > MAX_SHOWN_CHARACTERS
          ? `${output.slice(0, output.lastIndexOf("\n", MAX_SHOWN_CHARACTERS))}\n…`
          : output,
      );
      URL.revokeObjectURL(download.href);
      download.href = URL.createObjectURL(new Blob([output], { type: "text/plain" }));
      byId("judge-result").hidden = false;
    },
  );
}

byId("judge").addEventListener("submit", (event) => {
  event.preventDefault();
  judge();
});
for (const field of [input, rule, misere]) {
  field.addEventListener("input", () => {
    if (field === input) file.value = "";
    forgetResult();
    save(`judge.${game}`, { text: input.value, rule: rule.value, misere: misere.checked });
  });
}
// A file picked again after an edit must count as a change.
file.addEventListener("click", () => (file.value = ""));
file.addEventListener("change", () => file.files?.[0] && judge());
