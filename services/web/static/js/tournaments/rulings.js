// The organiser's decisions about one player or one board.
import { confirmAction, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { Mistake, present } from "../errors.js";
import { toast } from "../notices.js";
import { checkbox, choice, form, formFoot } from "../widgets.js";
import { inputField } from "./fields.js";
import { RESULT_TEXTS } from "../outcomes.js";
/** @import { Entrant, Pairing, Tournament } from "api" */
/** @import { FormValues } from "../widgets.js" */
/** @import { LiveTournament } from "./live.js" */

/** @param {Entrant} player */
const named = ({ name }) => h("strong", {}, h("bdi", {}, name));

/** @param {Tournament} tournament @param {{ black: unknown, counted: boolean, annulled?: boolean }} board */
export const mayRuleOn = ({ organising }, { black, counted, annulled }) =>
  organising && Boolean(black) && (counted || Boolean(annulled));

/**
 * An organiser must not decide their own side's game in play, or a rated one that any organiser is playing.
 * @param {Tournament} tournament @param {Pairing} pairing @param {string | undefined} ownId
 */
export function isOwnLiveGame({ me, rated, organiser, co_organisers }, pairing, ownId) {
  const ids = [ownId, ...(rated ? [organiser, ...co_organisers].map((one) => one?.id) : [])];
  const isSeated = [pairing.white, pairing.black].some((player) => player && ids.includes(player.id));
  const isOfTeam = [pairing.white_team, pairing.black_team].some((team) => team && team.id === me?.team?.id);
  return !pairing.result && (isSeated || isOfTeam);
}

/** @param {Entrant} player */
const pathOf = ({ id }) => `/players/${encodeURIComponent(id)}`;

/** Says what becomes of a removed player's games. @param {Tournament} tournament */
export function removalEffect({ system, team_boards }) {
  if (team_boards) return "Their results stay, and the next player of their team moves up.";
  if (system === "round_robin")
    return "If they have completed under half of their games, all of those are annulled, and their opponents lose the points. Otherwise their results stay, and they forfeit the rest.";
  return system === "knockout" ? "They forfeit their remaining games." : "Their results stay.";
}

/** @param {LiveTournament} live @param {Entrant} player */
export function confirmRemoval(live, player) {
  confirmAction({
    title: "Remove this player?",
    text: [
      [named(player), " will not be paired again, and cannot rejoin."],
      live.tournament.round > 0 && `${removalEffect(live.tournament)} A game in play goes on.`,
    ],
    verb: "Remove",
    action: () => live.request("DELETE", pathOf(player)),
  });
}

/** @param {LiveTournament} live @param {Entrant} player */
export const confirmDisqualification = (live, player) =>
  confirmAction({
    title: "Disqualify this player?",
    text: [
      [named(player), " is listed last, is on no podium, and is not paired again."],
      "Their opponents keep their results. You can reinstate them.",
    ],
    verb: "Disqualify",
    action: () => live.request("PATCH", pathOf(player), { disqualified: true }),
  });

/** @param {LiveTournament} live @param {Entrant} player */
export const confirmReinstatement = (live, player) =>
  confirmAction({
    title: "Reinstate this player?",
    text: [[named(player), " is ranked by their results again. Rounds that were paired without them stand."]],
    verb: "Reinstate",
    kind: "primary",
    action: () => live.request("PATCH", pathOf(player), { disqualified: false }),
  });

/** @param {LiveTournament} live @param {Entrant} player */
export function openRenaming(live, player) {
  /** @param {FormValues} values */
  async function save({ name }) {
    if (!name.trim()) throw new Mistake("Type a name first.");
    await live.request("PATCH", pathOf(player), { name });
    dialog.close();
  }
  const field = inputField(
    "Name",
    { name: "name", value: player.name, autocomplete: "off" },
    "It changes only in this tournament and its files.",
  );
  const dialog = openDialog("Rename this player", form(save, field, formFoot("Save")));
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
  const unplayed = checkbox(
    "forfeit",
    "Not played: a forfeit",
    "Without this, the game counts as played, even at 0–0.",
  );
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
