// What the organiser can do to the tournament as a whole.
import { confirmAction, openDialog } from "../dialogs.js";
import { h, redraw } from "../dom.js";
import { Mistake, explain } from "../errors.js";
import { button, form, formFoot } from "../widgets.js";
import { count } from "../words.js";
import { organiserJoinButton } from "./entry.js";
import { nameField, pauseField, readName, readPause, roundsField } from "./fields.js";
import { isOver } from "./words.js";
/** @import { TournamentChanges } from "api" */
/** @import { FormValues } from "../widgets.js" */
/** @import { LiveTournament } from "./live.js" */

/** @param {LiveTournament} live */
function confirmStart(live) {
  const { system, players, warnings } = live.tournament;
  if (system !== "arena" && players < 2)
    throw new Mistake("It takes two players to start. Share the link first.");
  const late = system === "round_robin" ? "Nobody can join after this." : "Others can still join later.";
  confirmAction({
    title: "Start the tournament?",
    text: [`It has ${count(players, "player")}. ${late}`, ...warnings.map(({ detail }) => detail)],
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
        : "No further round is played. Games in play count when they end.",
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
function openSettings(live) {
  const { name, system, round, rounds, pause_ms } = live.tournament;
  /** @param {FormValues} values */
  async function save(values) {
    /** @type {TournamentChanges} */
    const changes = { name: readName(values) };
    if ("rounds" in values) changes.rounds = Number(values.rounds);
    if ("pause" in values) changes.pause_ms = readPause(values);
    await live
      .request("PATCH", "", changes)
      .catch(explain({ not_allowed: "The tournament has gone too far for that change." }));
    dialog.close();
  }
  const dialog = openDialog(
    "Change the tournament",
    form(
      save,
      nameField(name),
      system === "swiss" && rounds !== null && round < rounds && roundsField(rounds, round + 1),
      system !== "arena" && pauseField(pause_ms),
      formFoot("Save"),
    ),
  );
}

/** @param {LiveTournament} live */
function openMenu(live) {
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
      item("Change settings", openSettings),
      live.tournament.status === "running" && item("Finish now", confirmFinish),
      item("Cancel the tournament", confirmCancellation),
    ),
    h("p.muted", {}, "To remove a player or change a result, press the player's name in the standings."),
  );
}

/** @param {LiveTournament} live */
export function organiserBar(live) {
  const element = h("div.row.organising", { role: "group", "aria-label": "Organiser" });
  live.follow((tournament) => {
    const { organising, phase, system, round, rounds, held, starts_at, pause_ms } = tournament;
    const isArena = system === "arena";
    const mayStart = phase === "entries";
    const nextRound = !isArena && (phase === "pause" || phase === "waiting") && round + 1;
    const goesOnByItself = mayStart
      ? starts_at !== null
      : isArena || (pause_ms !== null && round < (rounds ?? 0));
    const join = organiserJoinButton(live);
    element.hidden = !organising || isOver(tournament);
    redraw(element, [mayStart, nextRound, held, goesOnByItself, Boolean(join), element.hidden], () => [
      mayStart && button("Start", () => confirmStart(live), { kind: "primary" }),
      nextRound &&
        button(`Start round ${nextRound}`, () => confirmRound(live, nextRound), { kind: "primary" }),
      held && button("Resume", () => live.request("PATCH", "", { held: false })),
      !held && goesOnByItself && button("Hold", () => confirmHold(live)),
      join,
      button("Manage", () => openMenu(live)),
    ]);
  });
  return element;
}
