// The organiser's decisions about one player or one board.
import { confirmAction, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { Mistake, present } from "../errors.js";
import { toast } from "../notices.js";
import { checkbox, choice, form, formFoot } from "../widgets.js";
import { RESULT_TEXTS } from "./words.js";
/** @import { Entrant, Pairing, Tournament } from "api" */
/** @import { FormValues } from "../widgets.js" */
/** @import { LiveTournament } from "./live.js" */

/** @param {Entrant} player */
const named = ({ name }) => h("strong", {}, h("bdi", {}, name));

/** @param {Tournament} tournament @param {{ black: unknown, counted: boolean }} board */
export const mayRuleOn = ({ organising }, { black, counted }) => organising && Boolean(black) && counted;

/** @param {LiveTournament} live @param {Entrant} player */
export function confirmRemoval(live, player) {
  confirmAction({
    title: "Remove this player?",
    text: [
      [named(player), " will not be paired again, and cannot rejoin."],
      live.tournament.round > 0 && "Their results stay, and a game in play goes on.",
    ],
    verb: "Remove",
    action: () => live.request("DELETE", `/players/${encodeURIComponent(player.id)}`),
  });
}

/** @param {LiveTournament} live @param {Pairing} pairing */
export function openResultForm(live, pairing) {
  const { round, board, white, black } = pairing;
  /** @param {FormValues} values */
  async function save({ result, forfeit }) {
    if (!result) throw new Mistake("Choose a result first.");
    if (forfeit && result === "1/2-1/2") throw new Mistake("A game that was not played can't be a draw.");
    await live.request("PUT", `/rounds/${round}/boards/${board}`, { result, forfeit: Boolean(forfeit) });
    dialog.close();
    toast(`The result is now ${RESULT_TEXTS[result]}.`);
  }
  const unplayed = checkbox("forfeit", "Not played: a forfeit");
  present(unplayed.querySelector("input")).checked = pairing.forfeit;
  const effect = pairing.result
    ? "The standings follow. Ratings, and rounds already paired, do not."
    : "This game is in play. A result ends it.";
  const dialog = openDialog(
    live.tournament.system === "arena" ? "Set the result" : `Round ${round}, board ${board}`,
    form(
      save,
      h("p", {}, named(white), " (White) against ", named(present(black))),
      choice("Result", "result", Object.entries(RESULT_TEXTS), pairing.result),
      unplayed,
      h("p.muted", {}, effect),
      formFoot(pairing.result ? "Change the result" : "End the game with this result"),
    ),
  );
}
