// The form for a new game.

import { byId, html } from "../dom.js";

/** @import { Schemas } from "../api.js" */

const [side, opponent, deal] = ["side", "opponent", "deal"].map((id) => byId(id, HTMLSelectElement));
const GRADES = { winnable: "Winnable", easy: "Easy", medium: "Medium", hard: "Hard", random: "Any board" };

/** The opponents and the deals for each side, with the default first. @type {Record<string, Record<string, string>[]>} */
const CHOICES = {
  catcher: [{ shortest_path: "Classic cat", wall_follower: "Sleepy cat", two_distance: "Sly cat", perfect: "Perfect cat" }, GRADES],
  cat: [{ greedy: "Greedy catcher", perfect: "Perfect catcher" }, { winnable: GRADES.winnable, random: GRADES.random }],
  both: [{ "": "A person" }, GRADES],
};

/** Offers what suits the chosen side, and keeps the choices that still apply. */
function offer() {
  [opponent, deal].forEach((select, index) => {
    const [choices, kept] = [CHOICES[side.value][index], select.value];
    select.replaceChildren(...Object.entries(choices).map(([value, label]) => html("option", { value }, label)));
    if (kept in choices) select.value = kept;
  });
  opponent.disabled = side.value === "both";
}

/** Sets the form to a game's own options. @param {Schemas["Session"]} session */
export function showOptions(session) {
  side.value = session.play_as;
  offer();
  opponent.value = session.opponent ?? "";
  if (session.deal) deal.value = session.deal;
}

/** The body for a new session. @returns {object} */
export function chosenOptions() {
  return { play_as: side.value, opponent: opponent.value || null, deal: deal.value };
}

side.addEventListener("change", offer);
offer();
