// The card that judges an input file from a programming contest, which is pasted or uploaded.

import { get, send } from "../../api.js";
import { byId, setNotice, setText } from "../../dom.js";
import { t } from "../../language.js";
import { LatestRequest } from "../../latest.js";
import { load, save } from "../../storage.js";
import { fileErrorInWords } from "../model/errors.js";

/** @import { Schemas } from "../../api.js" */

/** A longer output is cut short on the page. The download has all of it. */
const MAX_SHOWN_CHARACTERS = 20_000;

const textInput = byId("judge-input", HTMLTextAreaElement);
const fileInput = byId("judge-file", HTMLInputElement);
const ruleInput = byId("judge-rule", HTMLInputElement);
const misereCheckbox = byId("judge-misere", HTMLInputElement);
/** Holds `ruleInput` and `misereCheckbox`. It is hidden unless the game's route takes a rule. */
const ruleControls = byId("judge-play");
const downloadLink = byId("judge-download", HTMLAnchorElement);

const requests = new LatestRequest(byId("judge"), (error) =>
  setNotice("judge-error", fileErrorInWords(error)),
);

/** @type {Schemas["GameList"] | undefined} */
let cachedGameList;
let gameName = "";

/** @returns {Promise<Schemas["GameList"]>} */
async function fetchGameList() {
  /** @type {Schemas["GameList"]} */
  const gameList = cachedGameList ?? (await get("/nim"));
  cachedGameList = gameList;
  return gameList;
}

/**
 * Shows the card if the game has a contest format, and hides it otherwise.
 * @param {string} name
 */
export function showJudgeCard(name) {
  gameName = name;
  clearFile();
  byId("judge").hidden = true;
  clearResult();

  requests.run(fetchGameList, ({ games }) => {
    const format = games.find((game) => game.name === name)?.judge;
    if (!format) return;

    // If the game's route takes a rule, the list gives the route with an example of one in its query.
    const [, query] = format.route.split("?");
    const exampleRule = new URLSearchParams(query).get("rule") ?? "";

    const saved = load(`judge.${name}`, { text: format.example, rule: exampleRule, misere: false });
    textInput.value = saved.text;
    ruleInput.value = saved.rule;
    misereCheckbox.checked = saved.misere;

    setText("judge-label", t("Paste an input file of {}", format.problem));
    ruleControls.hidden = exampleRule === "";
    byId("judge").hidden = false;
  });
}

function clearFile() {
  fileInput.value = "";
}

function clearResult() {
  requests.cancel();
  setNotice("judge-error", "");
  byId("judge-result").hidden = true;
}

/** Judges the file if one is chosen, and otherwise the pasted text. */
function judge() {
  const file = fileInput.files?.[0];
  let path = `/nim/${gameName}/judge`;
  if (!ruleControls.hidden) {
    const query = new URLSearchParams({ rule: ruleInput.value, misere: String(misereCheckbox.checked) });
    path += `?${query}`;
  }

  clearResult();
  const request = () => send(path, { method: "POST", body: file ?? `${textInput.value}\n` });
  requests.run(request, (output) => showOutput(output, file));
}

/**
 * @param {string} output
 * @param {File | undefined} file The file that was judged, unless it was the pasted text.
 */
function showOutput(output, file) {
  setText("judge-source", file ? t("The output for {}", file.name) : t("The output for the pasted text"));
  setText("judge-output", shorten(output));

  URL.revokeObjectURL(downloadLink.href);
  downloadLink.href = URL.createObjectURL(new Blob([output], { type: "text/plain" }));
  byId("judge-result").hidden = false;
}

/**
 * Cuts a long output short, at the end of a line.
 * @param {string} output
 */
function shorten(output) {
  if (output.length <= MAX_SHOWN_CHARACTERS) return output;
  const end = output.lastIndexOf("\n", MAX_SHOWN_CHARACTERS);
  return `${output.slice(0, end)}\n…`;
}

function onEdit() {
  clearResult();
  save(`judge.${gameName}`, { text: textInput.value, rule: ruleInput.value, misere: misereCheckbox.checked });
}

byId("judge").addEventListener("submit", (event) => {
  event.preventDefault();
  judge();
});
textInput.addEventListener("input", () => {
  clearFile();
  onEdit();
});
ruleInput.addEventListener("input", onEdit);
misereCheckbox.addEventListener("input", onEdit);

// Without this, the browser would send no `change` when the player edits a file and picks it again.
fileInput.addEventListener("click", clearFile);
fileInput.addEventListener("change", () => {
  if (fileInput.files?.[0]) judge();
});
