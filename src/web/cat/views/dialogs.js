// The dialogs that ask the player something.

import { byId, setText, showDialog } from "../../dom.js";

/** @import { Schemas } from "../../api.js" */

/**
 * @param {string} question
 * @param {string} confirmLabel The text of the button that says yes.
 * @returns {Promise<boolean>}
 */
export async function confirmChoice(question, confirmLabel) {
  setText("confirm-question", question);
  setText("confirm-yes", confirmLabel);
  const answer = await showDialog("confirm-dialog");
  return answer === "yes";
}

/**
 * @param {boolean} offersOpenBoard
 * @returns {Promise<{ side: Schemas["Side"], hasClock: boolean, usesOpenBoard: boolean } | undefined>}
 *   Nothing if the player cancels.
 */
export async function askAboutInvitation(offersOpenBoard) {
  const form = byId("friend-form", HTMLFormElement);
  form.reset();
  byId("friend-board").hidden = !offersOpenBoard;
  const answer = await showDialog("friend-dialog");
  if (answer !== "invite") return undefined;

  const choices = new FormData(form);
  const side = choices.get("side") === "cat" ? "cat" : "catcher";
  return { side, hasClock: choices.has("clock"), usesOpenBoard: choices.has("board") };
}
