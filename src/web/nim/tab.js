// The Nim tab: pick a game, edit its position, and see the verdict as you type.

import { get } from "../api.js";
import { Latest, byId, html, notify, onClick, write } from "../dom.js";
import { Editor } from "./editor.js";
import { offerJudge } from "./judge.js";
import { clearPlay, startPlay } from "./play.js";
import { describe, judgePosition, verdictParts } from "./verdict.js";

/** @import { Schemas } from "../api.js" */

/** The games whose move takes stones from one heap. */
const HEAP_GAMES = ["classic", "misere"];

const [select, card] = [byId("game", HTMLSelectElement), byId("verdict")];
const requests = new Latest(card, (error) => {
  notify("nim-error", error);
  if (error) card.replaceChildren(html("p", { class: "quiet" }, "No verdict yet."));
});
/** @type {Schemas["GameEntry"][]} */
let games = [];
/** @type {{ route: string, name: string, editor: Editor } | null} */
let current = null;

function judge() {
  if (!current) return;
  const { route, editor } = current;
  const ask = async () => ({ position: editor.read(), verdict: await judgePosition(route, editor.read()) });
  requests.run(ask, ({ position, verdict }) => {
    const hadFocus = card.contains(document.activeElement);
    card.replaceChildren(...verdictParts(verdict, position));
    const { best_move, after } = verdict;
    if (!best_move || !after) return;
    const button = html("button", { title: describe(best_move) }, "Play the best move");
    button.addEventListener("click", () => {
      editor.write(after);
      judge();
    });
    card.append(button);
    if (hadFocus) button.focus();
  });
}

/** @param {string} name */
function choose(name) {
  const game = games.find((game) => game.name === name) ?? games[0];
  if (location.hash.startsWith("#nim")) history.replaceState(null, "", `#nim/${game.name}`);
  if (game.name === current?.name) return;
  current = { route: game.route, name: game.name, editor: new Editor(game.example, judge) };
  select.value = game.name;
  write("rules", game.rules);
  byId("play").hidden = !HEAP_GAMES.includes(game.name);
  clearPlay();
  offerJudge(game.judge);
  judge();
}

export function openNim() {
  const name = location.hash.split("/")[1] ?? current?.name;
  if (games.length > 0) return choose(name);
  requests.run(
    () => get("/nim"),
    (/** @type {Schemas["GameList"]} */ list) => {
      games = list.games;
      select.replaceChildren(...games.map((game) => html("option", { value: game.name }, game.title)));
      choose(name);
    },
  );
}

select.addEventListener("change", () => choose(select.value));
for (const [id, serviceFirst] of Object.entries({ "play-first": false, "play-second": true })) {
  onClick(id, () => current && startPlay(current.route, /** @type {string[]} */ (current.editor.read().heaps), serviceFirst));
}
