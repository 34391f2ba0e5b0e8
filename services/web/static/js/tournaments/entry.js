// A player's own part in a tournament: joining, what happens next, byes and leaving.
import { confirmAction, openDialog } from "../dialogs.js";
import { h, redraw } from "../dom.js";
import { Mistake, present } from "../errors.js";
import { showPage } from "../router.js";
import { client, ensurePlayer, isFromApp, session, updatePlayer } from "../session.js";
import { button, form, submitButton } from "../widgets.js";
import { isInDays } from "../words.js";
import { isOver, spanText } from "./words.js";
/** @import { OwnEntry, Tournament } from "api" */
/** @import { FormValues } from "../widgets.js" */
/** @import { LiveTournament } from "./live.js" */

const GIVEN_NAME = /^Guest \d+$/;

/** Returns why nobody new can enter, or null if entries are open. @param {Tournament} tournament */
export function whyClosed(tournament) {
  const { system, status, round, rounds, players, max_players } = tournament;
  if (system === "round_robin" && status !== "created") return "Entries closed at the start.";
  if (system === "swiss" && round === rounds) return "Entries closed with the last round.";
  return max_players && players >= max_players ? "The tournament is full." : null;
}

/** @param {LiveTournament} live */
function joinForm(live) {
  /** @param {FormValues} values */
  async function join(values) {
    const name = values.name?.trim();
    if (name === "") throw new Mistake("Type your name first.");
    const player = await ensurePlayer();
    if (name && name !== player.name) updatePlayer(await client.request("PATCH", "/v1/me", { name }));
    // The path has the code and not the id, since only the code admits a player to a private tournament.
    await client.request("POST", `/v1/tournaments/${live.tournament.code}/join`);
    if (!live.signal.aborted) await showPage();
  }
  const known = session.player?.name ?? "";
  const field = h("input", {
    name: "name",
    value: GIVEN_NAME.test(known) ? "" : known,
    placeholder: "Your name",
    "aria-label": "Your name",
    autocomplete: "nickname",
    enterkeyhint: "go",
  });
  return form(join, h("div.joining", {}, !isFromApp() && field, submitButton("Join")));
}

/** Tells a player who has entered what happens next. @param {Tournament} tournament @param {OwnEntry} me */
export function situation(tournament, me) {
  const { phase, system, round, rounds, first_move_ms, time_control, warnings } = tournament;
  const late = warnings.find(({ code }) => code === "may_be_paired" || code === "may_miss_round");
  if (late) return late.detail;
  const words = {
    waiting: null,
    playing: "Your game is on.",
    bye: "You sit out this round.",
    paused: `You are paused, because you made no first move within ${spanText(first_move_ms)}. You get no game until you return.`,
    withdrawn: "You have withdrawn, and get no new game.",
    removed: "The organiser has removed you.",
  }[me.state];
  if (words) return words;
  if (me.byes.includes(round + 1)) return `You have a bye in round ${round + 1}.`;
  if (system !== "arena" && round > 0 && round === rounds) return "You have played your last round.";
  if (isInDays(time_control)) return "You are in. Your games will be under My games.";
  if (system === "arena" && phase === "playing") return "Looking for an opponent. Keep this page open.";
  return `You are in. Stay here, and your ${round ? "next" : "first"} game opens by itself.`;
}

/** @param {LiveTournament} live */
function confirmWithdrawal(live) {
  const { system, status } = live.tournament;
  const cost = {
    swiss: "You score nothing in the rounds that you miss. You can return.",
    round_robin:
      "You forfeit each game that you miss. You can return, and until you do, none of your games counts if you have played under half.",
    arena: "You keep your points, and can return at any time.",
  }[system];
  confirmAction({
    title: "Withdraw?",
    text: status === "created" ? "You can join again." : `${cost} A game in play goes on, and counts.`,
    verb: "Withdraw",
    refusal: "Stay in",
    action: () => live.request("POST", "/withdraw"),
  });
}

/** @param {LiveTournament} live @param {OwnEntry} me */
function byeButton(live, me) {
  const { system, rounds } = live.tournament;
  const round = live.tournament.round + 1;
  if (system !== "swiss" || round > present(rounds)) return null;
  if (me.byes.includes(round))
    return button("Cancel the bye", () => live.request("POST", "/bye", { round, cancel: true }));
  return button("Ask for a bye", () =>
    confirmAction({
      title: `Sit out round ${round}?`,
      text: "The first bye that you ask for is worth half a point, and later ones nothing.",
      verb: "Take the bye",
      kind: "primary",
      action: () => live.request("POST", "/bye", { round }),
    }),
  );
}

/** @param {LiveTournament} live @param {OwnEntry} me */
function ownActions(live, me) {
  const { state, game_id } = me;
  const toBoard = game_id && h("a.button.primary", { href: `/game/${game_id}` }, "Go to your game");
  if (state === "removed" || isOver(live.tournament)) return [toBoard];
  const withdraw = button("Withdraw", () => confirmWithdrawal(live));
  if (state !== "paused" && state !== "withdrawn") return [toBoard || byeButton(live, me), withdraw];
  const back = button("Return to play", () => live.request("POST", "/join"), { kind: "primary" });
  return [toBoard, back, state === "paused" && withdraw];
}

/**
 * The organiser's card is already full of buttons, so the organiser gets the joining form in a dialog.
 * @param {LiveTournament} live
 */
export function organiserJoinButton(live) {
  if (live.tournament.me || whyClosed(live.tournament)) return null;
  return button("Play too", () => openDialog("Play in your tournament", joinForm(live)));
}

/** @param {LiveTournament} live */
export function entryBox(live) {
  const [words, actions] = [h("p", { role: "status" }), h("div.row")];
  // The form is never redrawn, since that would lose what is being typed.
  const joining = joinForm(live);
  const element = h("div.entry", {}, words, actions, joining);
  live.follow((tournament) => {
    const { me, organising, round, rounds } = tournament;
    const isOpen = !isOver(tournament);
    const isOutsider = !me && !organising && isOpen;
    const text = me
      ? (isOpen || me.game_id) && situation(tournament, me)
      : isOutsider && whyClosed(tournament);
    joining.hidden = !isOutsider || Boolean(text);
    element.hidden = !text && joining.hidden;
    element.dataset.state = me?.state ?? "";
    redraw(words, text, () => text);
    redraw(
      actions,
      [me?.state, me?.game_id, me?.byes, round, rounds, isOpen],
      () => me && ownActions(live, me),
    );
  });
  return element;
}
