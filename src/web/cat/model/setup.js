// The form for a new game.

import { byId, setOptions } from "../../dom.js";
import { t } from "../../language.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Seat } from "./sides.js" */

const sideSelect = byId("side", HTMLSelectElement);
const opponentSelect = byId("opponent", HTMLSelectElement);
const sizeSelect = byId("size", HTMLSelectElement);
const dealSelect = byId("deal", HTMLSelectElement);
const winRuleSelect = byId("win-rule", HTMLSelectElement);

/**
 * The sizes on offer, as cells along a side, each with the number of walls that its board starts with.
 * @type {Record<string, number>}
 */
const STARTING_WALLS = { 7: 11, 9: 9, 11: 8, 15: 10, 21: 20 };

const DEFAULT_SIZE = "11";

/** A larger board can only be dealt at random. */
const MAX_SIZE_WITH_DIFFICULTY = 11;

const WINNABLE_DEAL = { winnable: t("Winnable") };
const GRADED_DEALS = { easy: t("Easy"), medium: t("Medium"), hard: t("Hard") };
const RANDOM_DEAL = { random: t("Any board") };

/**
 * The opponents for each side that the player can take. The first is the default.
 * @type {Record<string, Record<string, string>>}
 */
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

/** The difficulties that suit the chosen side and size. */
function availableDeals() {
  if (Number(sizeSelect.value) > MAX_SIZE_WITH_DIFFICULTY) return RANDOM_DEAL;
  if (sideSelect.value === "cat") return { ...WINNABLE_DEAL, ...RANDOM_DEAL };
  return { ...WINNABLE_DEAL, ...GRADED_DEALS, ...RANDOM_DEAL };
}

/** Offers the opponents and difficulties that suit the chosen side and size. */
function updateChoices() {
  setOptions(opponentSelect, OPPONENTS[sideSelect.value]);
  opponentSelect.disabled = sideSelect.value === "both";

  // A difficulty that was the only option was not the player's choice, so it gives way to the default.
  const hadOnlyOneDeal = dealSelect.length === 1;
  setOptions(dealSelect, availableDeals());
  if (hadOnlyOneDeal) dealSelect.selectedIndex = 0;
}

/**
 * Sets the form to a game's own options, as far as the form offers them.
 * @param {Schemas["Session"]} session
 * @param {Seat} seat
 */
export function showOptions({ rows, win_rule, opponent, deal }, seat) {
  sideSelect.value = seat ?? "catcher";
  sizeSelect.value = rows in STARTING_WALLS ? String(rows) : DEFAULT_SIZE;
  winRuleSelect.value = win_rule;

  updateChoices();
  if (opponent && opponent in OPPONENTS[sideSelect.value]) opponentSelect.value = opponent;
  if (deal && deal in availableDeals()) dealSelect.value = deal;
}

/** The request body for a new session with the form's options. */
export function chosenOptions() {
  const size = sizeSelect.value;
  return {
    rows: size,
    cols: size,
    wall_count: STARTING_WALLS[size],
    deal: dealSelect.value,
    play_as: sideSelect.value,
    opponent: opponentSelect.value || null,
    win_rule: winRuleSelect.value,
  };
}

const sizeLabels = Object.keys(STARTING_WALLS).map((size) => [size, `${size} × ${size}`]);
setOptions(sizeSelect, Object.fromEntries(sizeLabels));
setOptions(sideSelect, { catcher: t("The catcher"), cat: t("The cat"), both: t("Both sides") });
setOptions(winRuleSelect, { trapped: t("No step left"), enclosed: t("No way out") });
sizeSelect.value = DEFAULT_SIZE;
updateChoices();

sideSelect.addEventListener("change", updateChoices);
sizeSelect.addEventListener("change", updateChoices);
