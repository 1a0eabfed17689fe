// The reasons that the page writes for real verdicts. Whatever they work out must be true.

import { expect } from "@playwright/test";
import { GAMES, positionOf } from "../../src/web/nim/model/games.js";
import { reasonInWords } from "../../src/web/nim/model/reasons.js";
import { jsonOf, test } from "./fixtures";

/** The texts of a position in each game, made from three small numbers. */
const POSITIONS: [game: string, (a: number, b: number, c: number) => Record<string, string>][] = [
  ["classic", (a, b, c) => ({ heaps: `${a} ${b} ${c}` })],
  ["misere", (a, b, c) => ({ heaps: `${a} ${b} ${c}` })],
  ["matrix", (a, b, c) => ({ rows: `${a} ${b}; ${c} 1` })],
  ["calendar", (a, b, c) => ({ rows: `${a} ${b}; ${c} 1` })],
  ["staircase", (a, b, c) => ({ steps: `1 ${a} ${b} ${c}` })],
  ["wythoff", (a, b, c) => ({ heaps: `${a} ${b + c}` })],
  ["euclid", (a, b, c) => ({ heaps: `${a + c} ${b + 2 * c}` })],
  ["moore", (a, b, c) => ({ heaps: `${a} ${b} ${c}`, max_heaps: "2" })],
  ["fibonacci", (a, b, c) => ({ heap: `${4 * a + b}`, max_take: c === 0 ? "" : `${c}` })],
  ["sum", (a, b, c) => ({ heaps: `kayles ${a + c}; grundy ${b + 3}` })],
  ["sum", (a, b, c) => ({ heaps: `bash:2 ${a} ${b}; nim ${c}`, misere: "yes" })],
  ["sum", (a, b, c) => ({ heaps: `kayles ${a + c} ${b + 1}`, misere: "yes" })],
  ["sum", (a, b, c) => ({ heaps: `dawson ${a + b + 2 * c}`, misere: "yes" })],
  ["graph", (a, b, c) => ({ moves: "3: 2 1 0; 2: 1 0; 1: 0", tokens: `${a} ${b} ${c}` })],
  ["graph", (a, b, c) => ({ moves: `0: 1; 1: 0 ${a}; 2: ${b}; 3:`, tokens: `${c}` })],
  ["hackenbush", (a, b, c) => ({ edges: `0-1 1-2 2-3 ${a}-${b} ${c}-4`, ground: "0" })],
];

const numbersIn = (text: string) => text.match(/\d+/g)!.map(Number);

function checkArithmetic(reason: string) {
  for (const [, terms, result] of reason.matchAll(/(\d+(?: xor \d+)+) = (\d+)/g)) {
    expect(
      numbersIn(terms).reduce((xor, term) => xor ^ term),
      reason,
    ).toBe(Number(result));
  }
  for (const [, total, terms] of reason.matchAll(/(\d+) = (\d+(?: \+ \d+)+)/g)) {
    expect(
      numbersIn(terms).reduce((sum, term) => sum + term),
      reason,
    ).toBe(Number(total));
  }
  for (const [, difference, smaller] of reason.matchAll(/(\d+) × 1\.618… rounds down to (\d+)/g)) {
    expect(Math.floor((Number(difference) * (1 + Math.sqrt(5))) / 2), reason).toBe(Number(smaller));
  }
}

/** Whether the reason's own figures make the position a win. Nothing if it gives no such figures. */
function winsByItsFigures(reason: string): boolean | undefined {
  const [, term, limit] = reason.match(/That is (\d+), and the limit is (\d+)/) ?? [];
  if (term) return Number(term) <= Number(limit);
  const [, square, product] = reason.match(/= (\d+), and \d+ × \d+ = (\d+)/) ?? [];
  if (square) return Number(square) >= Number(product);
  const [, counts] = reason.match(/the counts are (.*?)\./) ?? [];
  if (counts) return numbersIn(counts).some((count) => count % 3 !== 0);
  const [, ones] = reason.match(/The number of 1s is (\d+)/) ?? [];
  return ones ? Number(ones) % 2 === 0 : undefined;
}

test("each reason adds up, and agrees with the verdict", async ({ request }) => {
  for (const [game, textsOf] of POSITIONS) {
    for (let digits = 0; digits < 64; digits++) {
      const position = positionOf(GAMES[game], textsOf(digits >> 4, (digits >> 2) & 3, digits & 3));
      const query = `numbers=string&after=true${game === "graph" ? "&nodes=true" : ""}`;
      const verdict = await jsonOf(request.post(`/nim/${game}?${query}`, { data: position }));
      const reason = reasonInWords(verdict, position);
      const isWon = verdict.winner === "first";

      expect(reason).not.toMatch(/undefined|null|NaN|[{}]/);
      // Under misère play, restoring the 0 at the very end would lose.
      if (game === "misere" || position.misere) expect(reason).not.toContain("can restore the 0");
      checkArithmetic(reason);
      expect(winsByItsFigures(reason) ?? isWon, reason).toBe(isWon);
      expect(/So the player to move wins|has won|is won in/.test(reason), reason).toBe(isWon);
      if (verdict.misere_theory === "kayles") {
        expect(reason.includes("in one of the nine")).toBe(
          verdict.explanation.includes("This position is in one"),
        );
      }
    }
  }
});
