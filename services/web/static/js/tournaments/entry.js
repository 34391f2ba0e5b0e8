// A player's own part in a tournament: joining, what happens next, byes and leaving.
import { confirmAction, copy, openDialog } from "../dialogs.js";
import { h, redraw } from "../dom.js";
import { Mistake } from "../errors.js";
import { playerPath, showPage } from "../router.js";
import { client, ensurePlayer, isFromApp, session, updatePlayer } from "../session.js";
import { button, form, submitButton } from "../widgets.js";
import { isInDays } from "../words.js";
import { isOver, spanText } from "./words.js";
/** @import { OwnEntry, Teams, Tournament } from "api" */
/** @import { FormValues } from "../widgets.js" */
/** @import { LiveTournament } from "./live.js" */

const GIVEN_NAME = /^Guest \d+$/;

/** Returns why nobody new can enter, or null if entries are open. @param {Tournament} tournament */
export function whyClosed(tournament) {
  const { system, status, round, rounds, players, max_players, team_boards } = tournament;
  // A team may take on a reserve at any time.
  if (!team_boards && (system === "round_robin" || system === "knockout") && status !== "created")
    return "Entries closed at the start.";
  if (!team_boards && system === "swiss" && round === rounds) return "Entries closed with the last round.";
  return max_players && players >= max_players ? "The tournament is full." : null;
}

/** Says who may enter, or returns "" if anybody may. @param {Tournament} tournament */
export function conditionsText({ entry: { min_rating, max_rating, groups, by_organiser }, organising }) {
  const ratings = min_rating
    ? `of ${min_rating} ${max_rating ? `to ${max_rating}` : "or more"}`
    : max_rating && `up to ${max_rating}`;
  return [
    ratings && `For ratings ${ratings}.`,
    groups.length > 0 && `For members of ${groups.join(" or ")}.`,
    by_organiser && !organising && "The organiser enters the players. To play, send them your link.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Tournament} tournament */
const mayJoin = ({ entry, organising }) => organising || !entry.by_organiser;

/** @param {LiveTournament} live */
function joinForm(live) {
  /** @param {FormValues} values */
  async function join(values) {
    const name = values.name?.trim();
    if (name === "") throw new Mistake("Type your name first.");
    const player = await ensurePlayer();
    if (name && name !== player.name) updatePlayer(await client.request("PATCH", "/v1/me", { name }));
    if (!mayJoin(live.tournament)) return copy(location.origin + playerPath(player.id), "Link");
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
  const [conditions, submit] = [h("p.conditions"), submitButton("Join")];
  live.follow((tournament) => {
    conditions.textContent = conditionsText(tournament);
    conditions.hidden = !conditions.textContent;
    submit.textContent = mayJoin(tournament) ? "Join" : "Copy my link";
  });
  return form(join, conditions, h("div.joining", {}, !isFromApp() && field, submit));
}

/**
 * Tells a player who has entered what happens next.
 * @param {Tournament} tournament @param {OwnEntry} me
 */
export function situation(tournament, me, { isReserve = false } = {}) {
  const { phase, system, round, rounds, first_move_ms, time_control, warnings, team_boards } = tournament;
  const late = warnings.find(({ code }) => code === "may_be_paired" || code === "may_miss_round");
  if (late) return late.detail;
  const wayBack =
    system === "knockout"
      ? "Your match goes on, so press Return to play and stay here."
      : "You get no game until you press Return to play.";
  const words = {
    waiting: null,
    playing: "Your game is on.",
    bye:
      system === "knockout" ? "You have a bye, and go through to the next round." : "You sit out this round.",
    paused: `You are paused, because you made no first move within ${spanText(first_move_ms)}. ${wayBack}`,
    withdrawn: "You have withdrawn, and get no new game.",
    removed: "The organiser has removed you.",
    eliminated: `${me.team ? "Your team is" : "You are"} out of the tournament. You can watch the rest here.`,
    disqualified: "The organiser has disqualified you. You are listed last, and get no new game.",
  }[me.state];
  if (words) return words;
  if (team_boards && !me.team)
    return "You are in no team yet. You get no game until the organiser puts you in one.";
  if (me.team && isReserve)
    return `You are a reserve of ${me.team.name}, and play when somebody above you is away.`;
  if (me.byes.includes(round + 1)) {
    const isWorthless = warnings.some(({ code }) => code === "bye_without_points");
    return `You have a bye in round ${round + 1}${isWorthless ? ", for no points" : ""}.`;
  }
  if (tournament.waiting_for === "most_away")
    return "You are in. Stay here: the next round starts by itself, after a wait for the others.";
  if (tournament.waiting_for) return "You are in. Stay here while the tournament waits for the others.";
  if (system === "knockout" && round > 0)
    return "You are still in. Stay here, and any next game opens by itself.";
  const standing = me.team ? `You play for ${me.team.name}.` : "You are in.";
  if (system !== "arena" && round > 0 && round === rounds) return "You have played your last round.";
  if (isInDays(time_control)) return `${standing} Your games will be under My games.`;
  if (system === "arena" && phase === "playing") return "Looking for an opponent. Keep this page open.";
  return `${standing} Stay here, and your ${round ? "next" : "first"} game opens by itself.`;
}

/** @param {LiveTournament} live */
function confirmWithdrawal(live) {
  const { system, status, team_boards } = live.tournament;
  const cost = {
    swiss: "You score nothing in the rounds that you miss. You can return.",
    round_robin:
      "You forfeit each game that you miss. You can return, and until you do, none of your games counts if you have played under half.",
    knockout: "You forfeit each game that you miss, and are out once that loses your match.",
    arena: "You keep your points, and can return at any time.",
    team: "The next player of your team moves up, or your board is forfeited. You can return.",
  }[team_boards ? "team" : system];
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
  const round = live.tournament.round + 1;
  if (me.next_bye_points === null) return null;
  if (me.byes.includes(round))
    return button("Cancel the bye", () => live.request("POST", "/bye", { round, cancel: true }));
  const why =
    round === live.tournament.rounds
      ? "A bye in the last round"
      : "You have no half-point bye left, so this one";
  return button(`Ask for a bye (${me.next_bye_points ? "½ point" : "no points"})`, () =>
    confirmAction({
      title: `Sit out round ${round}?`,
      text: me.next_bye_points ? "This bye is worth half a point." : `${why} is worth no points.`,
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
  if (["removed", "eliminated", "disqualified"].includes(state) || isOver(live.tournament)) return [toBoard];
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

/** Whether enough of the player's team are present above them to fill its boards. @param {LiveTournament} live */
async function readIsReserve(live) {
  /** @type {Teams} */
  const { teams } = await live.request("GET", "/teams");
  const { me, team_boards } = live.tournament;
  const players = teams.find(({ id }) => id === me?.team?.id)?.players ?? [];
  const present = players.filter(({ state }) => ["waiting", "playing", "bye"].includes(state));
  return present.findIndex(({ id }) => id === session.player?.id) >= (team_boards ?? Infinity);
}

/** @param {LiveTournament} live */
export function entryBox(live) {
  const [words, actions] = [h("p", { role: "status" }), h("div.row")];
  // The form is never redrawn, since that would lose what is being typed.
  const joining = joinForm(live);
  const element = h("div.entry", {}, words, actions, joining);
  let [isReserve, lineUpKey] = [false, ""];

  /** @param {Tournament} tournament */
  async function followLineUp({ me, phase, round, seq }) {
    // A round's line-up is fixed, so the teams are not read again at each of its results.
    const key = me?.team && phase !== "over" ? `${me.team.id} ${round} ${phase === "playing" || seq}` : "";
    if (key === lineUpKey) return;
    lineUpKey = key;
    const answer = Boolean(key) && (await readIsReserve(live).catch(() => false));
    if (key !== lineUpKey) return;
    isReserve = answer;
    show(live.tournament);
  }

  /** @param {Tournament} tournament */
  function show(tournament) {
    const { me, organising, round, rounds } = tournament;
    const isOpen = !isOver(tournament);
    const isOutsider = !me && !organising && isOpen;
    const text = me
      ? (isOpen || me.game_id || me.state === "disqualified") && situation(tournament, me, { isReserve })
      : isOutsider && whyClosed(tournament);
    joining.hidden = !isOutsider || Boolean(text);
    element.hidden = !text && joining.hidden;
    element.dataset.state = me?.state ?? "";
    redraw(words, text, () => text);
    redraw(
      actions,
      [me?.state, me?.game_id, me?.byes, me?.next_bye_points, round, rounds, isOpen],
      () => me && ownActions(live, me),
    );
  }

  live.follow(show);
  live.follow(followLineUp);
  return element;
}
