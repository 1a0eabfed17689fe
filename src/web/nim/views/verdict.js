// Draws the verdict's card: the reason, the xor in binary and the winning moves.

import { byId, html, setChildren, setFlag } from "../../dom.js";
import { t } from "../../language.js";
import { reasonInWords } from "../model/reasons.js";
import { presentVerdict } from "../model/state.js";
import { hasTwoLargeTerms, termsOf } from "../model/terms.js";
import { moveInWords } from "../model/words.js";

/** @import { Judged, State } from "../model/state.js" */
/** @import { Term } from "../model/terms.js" */

/** The table of the xor is left out if it has more terms than this, because it would not help anyone. */
const MAX_TERMS = 24;

/** Longer binary numbers do not fit beside their names, and get lines of their own. */
const MAX_INLINE_BITS = 16;

/** @param {State} state */
export function drawVerdict(state) {
  const card = byId("verdict");
  const judged = presentVerdict(state) ? state.judged : undefined;
  setFlag(card, "aria-busy", !judged && !state.failure);
  setChildren(card, judged && [state.name, judged.texts], () => (judged ? verdictParts(judged) : []));
}

/**
 * @param {Judged} judged
 * @returns {HTMLElement[]}
 */
function verdictParts({ verdict, position }) {
  const { game, nim_sum, winning_moves, complete } = verdict;
  /** @type {HTMLElement[]} */
  const parts = [html("h3", {}, t("Why")), html("p", { id: "reason" }, reasonInWords(verdict, position))];

  const terms = termsOf(verdict, position);
  const xorDecides = nim_sum !== null && (game !== "misere" || hasTwoLargeTerms(terms));
  if (xorDecides && terms.length > 0 && terms.length <= MAX_TERMS) {
    parts.push(html("h3", {}, t("The xor in binary")));
    parts.push(xorTable(terms, BigInt(nim_sum)));
  }

  if (winning_moves.length > 0) {
    const items = winning_moves.map((move) => html("li", {}, moveInWords(move, position)));
    parts.push(html("h3", {}, complete ? t("Winning moves") : t("Some winning moves")));
    parts.push(html("ul", { tabindex: 0 }, ...items));
  }
  return parts;
}

/**
 * @param {Term} term
 * @param {number} bitCount
 */
function xorRow({ name, size }, bitCount) {
  const bits = [...size.toString(2).padStart(bitCount, "0")];
  const bitsWithBoldOnes = bits.map((bit) => (bit === "1" ? html("b", {}, bit) : bit));
  return html(
    "div",
    { class: "term" },
    html("span", {}, name),
    html("span", { class: "size" }, String(size)),
    html("span", { class: "bits" }, ...bitsWithBoldOnes),
  );
}

/**
 * @param {Term[]} terms
 * @param {bigint} xor
 */
function xorTable(terms, xor) {
  const bitCount = Math.max(...terms.map(({ size }) => size.toString(2).length));
  const rows = [...terms, { name: t("Xor"), size: xor }].map((term) => xorRow(term, bitCount));

  const table = html("div", { class: "xor" }, ...rows);
  // The style sheet uses `--bits` to shrink the digits until they all fit in the card.
  table.style.setProperty("--bits", String(bitCount));
  table.classList.toggle("long", bitCount > MAX_INLINE_BITS);
  return table;
}
