// The form for a new game.

import { byId, setOptions } from "../dom.js";
import { t } from "../language.js";

/** @import { Schemas } from "../api.js" */

const [side, opponent, size, deal, winRule] = ["side", "opponent", "size", "deal", "win-rule"].map((id) =>
  byId(id, HTMLSelectElement),
);

/** The starting walls for each length of a side. Only up to 11 can a difficulty be chosen. @type {Record<string, number>} */
const STARTING_WALLS = { 7: 11, 9: 9, 11: 8, 15: 10, 21: 20 };
const [WINNABLE, ANY] = [{ winnable: t("Winnable") }, { random: t("Any board") }];
const GRADES = { easy: t("Easy"), medium: t("Medium"), hard: t("Hard") };

/** For each side, with the default first. @type {Record<string, Record<string, string>>} */
const OPPONENTS = {
  catcher: {
    shortest_path: t("Classic cat"),
    wall_follower: t("Sleepy cat"),
    two_distance: t("Sly cat"),
    perfect: t("Perfect cat"),
  },
  cat: { greedy: t("Greedy catcher"), perfect: t("Perfect catcher") },
  both: { "": t("A person") },
};

/** Offers what suits the chosen side and size. */
function updateChoices() {
  setOptions(opponent, OPPONENTS[side.value]);
  const wasForced = deal.length === 1;
  setOptions(
    deal,
    Number(size.value) > 11 ? ANY : { ...WINNABLE, ...(side.value !== "cat" && GRADES), ...ANY },
  );
  if (wasForced) deal.selectedIndex = 0;
  opponent.disabled = side.value === "both";
}

/** Sets the form to a game's own options. @param {Schemas["Session"]} session @param {Schemas["PlayAs"] | null} seat */
export function showOptions(session, seat) {
  side.value = seat ?? "catcher";
  size.value = session.rows in STARTING_WALLS ? String(session.rows) : "11";
  winRule.value = session.win_rule;
  updateChoices();
  if (session.opponent && session.opponent in OPPONENTS[side.value]) opponent.value = session.opponent;
  if ([...deal.options].some(({ value }) => value === session.deal)) deal.value = session.deal ?? "";
}

/** The body for a new session. @returns {object} */
export function chosenOptions() {
  const board = {
    rows: size.value,
    cols: size.value,
    wall_count: STARTING_WALLS[size.value],
    deal: deal.value,
  };
  return { ...board, play_as: side.value, opponent: opponent.value || null, win_rule: winRule.value };
}

setOptions(side, { catcher: t("The catcher"), cat: t("The cat"), both: t("Both sides") });
setOptions(
  size,
  Object.fromEntries(Object.keys(STARTING_WALLS).map((length) => [length, `${length} × ${length}`])),
);
setOptions(winRule, { trapped: t("No step left"), enclosed: t("No way out") });
size.value = "11";
[side, size].forEach((select) => select.addEventListener("change", updateChoices));
updateChoices();
