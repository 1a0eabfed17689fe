// Writes and reads links to Nim positions, such as `#nim/classic?heaps=3+4+5`.

import { t } from "../../language.js";
import { GAMES, isGameName, mapFields } from "./games.js";
import { excerpt } from "./reading.js";

/** @import { Texts } from "./games.js" */

/** @param {{ name: string, texts: Texts }} position */
export function positionLink({ name, texts }) {
  return `#nim/${name}?${new URLSearchParams(texts)}`;
}

/**
 * A link that cannot be read as a whole gives no texts, so that it replaces nothing.
 * @param {string} hash
 * @returns {{ name?: string, texts?: Texts, error?: string }}
 */
export function readLink(hash) {
  const [, writtenName, query] = hash.match(/^#nim\/?([^?]*?)\/?(?:\?(.*))?$/) ?? [];
  if (!writtenName) return query ? { error: t("This link names no game.") } : {};

  const name = writtenName.toLowerCase();
  if (!isGameName(name))
    return { error: t("This link names the game “{}”, which does not exist.", excerpt(name)) };
  if (!query) return { name };

  const parameters = new URLSearchParams(query);
  const unknown = [...parameters.keys()].find((field) => !Object.hasOwn(GAMES[name].fields, field));
  if (unknown !== undefined)
    return { name, error: t("This link gives “{}”, which this game lacks.", excerpt(unknown)) };
  return { name, texts: mapFields(GAMES[name], (_, field) => parameters.get(field) ?? "") };
}
