// What the organiser can do to the tournament as a whole.
import { confirmAction, openDialog } from "../dialogs.js";
import { h, redraw } from "../dom.js";
import { Mistake } from "../errors.js";
import { button } from "../widgets.js";
import { openSettings } from "./changing.js";
import { openOrganisers } from "./co-organisers.js";
import { openEntering } from "./entering.js";
import { organiserJoinButton, whyClosed } from "./entry.js";
import { openFairPlay } from "./fair-play.js";
import { fieldText, isOver } from "./words.js";
/** @import { LiveTournament } from "./live.js" */

/** @param {LiveTournament} live */
function confirmStart(live) {
  const { system, players, teams, team_boards, warnings } = live.tournament;
  if (team_boards && teams < 2) throw new Mistake("It takes two teams to start. Make them under Teams.");
  if (system !== "arena" && players < 2)
    throw new Mistake("It takes two players to start. Share the link first.");
  const isClosing = system === "round_robin" || system === "knockout";
  const late = isClosing
    ? `${team_boards ? "No team" : "Nobody"} can join after this.`
    : "Others can still join later.";
  confirmAction({
    title: "Start the tournament?",
    text: [`It has ${fieldText(live.tournament)}. ${late}`, ...warnings.map(({ detail }) => detail)],
    verb: "Start now",
    kind: "primary",
    action: () => live.request("POST", "/start"),
  });
}

/** @param {LiveTournament} live @param {number} round */
const confirmRound = (live, round) =>
  confirmAction({
    title: `Start round ${round}?`,
    text: "Players are taken to their boards, and whoever makes no first move forfeits.",
    verb: "Start now",
    kind: "primary",
    action: () => live.request("POST", "/next-round", { round }),
  });

/** @param {LiveTournament} live */
function confirmGoingOn(live) {
  const { system, round, rounds, waiting_for } = live.tournament;
  const effects = {
    swiss: `Round ${round + 1} is paired from those who are here. Whoever is here and cannot be paired gets half a point, and those who are away get nothing.`,
    round_robin: `Round ${round + 1} starts now, and whoever is away forfeits their game in it.`,
    knockout: `Each match whose sides are both away is lost by both.${round === rounds ? " The tournament then ends with no winner." : ""}`,
    arena: null,
  };
  const ifWaiting =
    waiting_for === "most_away"
      ? "If you wait, they get a while longer to come back. Then the round starts by itself, with or without them."
      : "If you wait, the tournament goes on by itself once they are back.";
  confirmAction({
    title: "Go on without them?",
    text: [effects[system], ifWaiting],
    verb: "Go on",
    kind: "primary",
    refusal: "Wait",
    action: () => live.request("POST", "/next-round", { round: round + 1 }),
  });
}

/** @param {LiveTournament} live */
const confirmHold = (live) =>
  confirmAction({
    title: "Hold the tournament?",
    text: [
      "No new game begins until you resume. Games in play go on.",
      live.tournament.system === "arena" && "The arena's time keeps running.",
    ],
    verb: "Hold it",
    kind: "primary",
    action: () => live.request("PATCH", "", { held: true }),
  });

/** @param {LiveTournament} live */
const confirmFinish = (live) =>
  confirmAction({
    title: "Finish the tournament now?",
    text: [
      live.tournament.system === "arena"
        ? "The standings become final, and games in play do not count."
        : live.tournament.games_in_play
          ? "No further game begins. Games in play count when they end."
          : "No further game is played, and the standings become final as they are.",
      "This cannot be undone.",
    ],
    verb: "Finish it",
    refusal: "Play on",
    action: () => live.request("POST", "/finish"),
  });

/** @param {LiveTournament} live */
const confirmCancellation = (live) =>
  confirmAction({
    title: "Cancel the tournament?",
    text: "It ends with no winner. This cannot be undone.",
    verb: "Cancel it",
    refusal: "Keep it",
    action: () => live.request("DELETE"),
  });

/** @param {LiveTournament} live */
function openMenu(live) {
  const isOpen = !isOver(live.tournament);
  /** @param {string} label @param {(live: LiveTournament) => unknown} open */
  const item = (label, open) =>
    button(label, () => {
      dialog.close();
      open(live);
    });
  const dialog = openDialog(
    "Manage the tournament",
    h(
      "div.menu",
      {},
      isOpen && item("Change settings", openSettings),
      item("Organisers and their link", openOrganisers),
      live.tournament.status === "finished" &&
        !live.tournament.me &&
        item("Screen for engine use", openFairPlay),
      live.tournament.status === "running" && item("Finish now", confirmFinish),
      isOpen && item("Cancel the tournament", confirmCancellation),
    ),
    h(
      "p.muted",
      {},
      "To rename, disqualify or remove a player, or to change a result, press the player's name.",
    ),
  );
}

/** @param {LiveTournament} live */
export function organiserBar(live) {
  const element = h("div.row.organising", { role: "group", "aria-label": "Organiser" });
  live.follow((tournament) => {
    const { organising, phase, system, round, rounds, held, starts_at, pause_ms, waiting_for } = tournament;
    const [isArena, isOpen] = [system === "arena", !isOver(tournament)];
    const mayStart = phase === "entries";
    const isBetweenRounds = !isArena && !waiting_for && (phase === "pause" || phase === "waiting");
    const nextRound = isBetweenRounds && round !== rounds && round + 1;
    const goesOnByItself = mayStart
      ? starts_at !== null
      : isArena ||
        (system === "knockout" && phase === "playing") ||
        (pause_ms !== null && round < (rounds ?? 0));
    const mayHold = isOpen && !held && (waiting_for ? waiting_for === "most_away" : goesOnByItself);
    const mayResume = isOpen && held;
    const mayEnter = isOpen && tournament.entry.by_organiser && !whyClosed(tournament);
    const join = isOpen && organiserJoinButton(live);
    element.hidden = !organising;
    redraw(
      element,
      [mayStart, nextRound, waiting_for, mayResume, mayHold, mayEnter, Boolean(join), organising],
      () => [
        mayStart && button("Start", () => confirmStart(live), { kind: "primary" }),
        nextRound &&
          button(`Start round ${nextRound}`, () => confirmRound(live, nextRound), { kind: "primary" }),
        waiting_for && [
          button("Go on without them", () => confirmGoingOn(live)),
          button("Finish now", () => confirmFinish(live)),
        ],
        mayResume && button("Resume", () => live.request("PATCH", "", { held: false })),
        mayHold && button("Hold", () => confirmHold(live)),
        mayEnter && button("Enter players", () => openEntering(live)),
        join,
        button("Manage", () => openMenu(live)),
      ],
    );
  });
  return element;
}
