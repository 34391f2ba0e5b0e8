// A tournament's codes and numbers, as people say them.
import { present } from "../errors.js";
import { clockText, count, dayText, settingsWords } from "../words.js";
/** @import { Tournament } from "api" */

const SLOW_TO_PAIR_FROM = 100; // players of a Swiss

export const SYSTEM_NAMES = {
  swiss: "Swiss",
  round_robin: "Round robin",
  knockout: "Knockout",
  arena: "Arena",
};

/** @type {Record<string, string>} */
const SYSTEM_RULES = {
  swiss: "Everybody plays in every round, against somebody with a like score. Nobody is knocked out.",
  round_robin: "Everybody plays everybody. For up to 30 players, who must all join before the start.",
  knockout: "Whoever loses a match is out. A level match goes to Armageddon, which Black wins with a draw.",
  arena: "Play as many games as you can. A win is 2 points and a draw 1, doubled after two wins running.",
};

/** @type {Record<string, string>} */
const TEAM_RULES = {
  swiss: "Each team meets one with a like score, board against board. A match won is 2 points, and a draw 1.",
  round_robin: "Each team meets every other, board against board. A match won is 2 points, and a draw 1.",
  knockout:
    "A team that loses a match is out. If it is level, the top boards play Armageddon, which Black wins with a draw.",
};

/** @param {{ system: string, team_boards?: number | null }} tournament */
export const rulesText = ({ system, team_boards }) => (team_boards ? TEAM_RULES : SYSTEM_RULES)[system];

/** @type {Record<string, string>} */
const TIEBREAK_NAMES = {
  BH: "Buchholz",
  SB: "Sonneborn-Berger",
  DE: "Direct encounter",
  WIN: "Wins",
  KS: "Koya",
  GPTS: "Game points",
  EDE: "Direct encounter",
  EDEBT: "Direct encounter, then the higher boards",
  EDEBB: "Direct encounter, then board count and without the lowest boards",
  EDET: "Direct encounter, then the top boards",
  EDEB: "Direct encounter, then without the lowest boards",
  EMGSB: "Sonneborn-Berger for teams",
  EMMSB: "Sonneborn-Berger by match points",
  EGGSB: "Sonneborn-Berger by game points",
  EGMSB: "Sonneborn-Berger by opponents' game points",
  SSSC: "Scores and schedule strength",
  BC: "Board count",
  TBR: "Top board results",
  BBE: "Bottom board elimination",
};

/**
 * The default tie-breaks and those for teams have names. An organiser who chose others knows FIDE's codes.
 * @param {string} code
 */
export function tiebreakName(code) {
  const [base, modifier] = code.split("/");
  const name = TIEBREAK_NAMES[base];
  if (!name || !modifier) return name ?? code;
  return `${name} ${modifier[0] === "C" ? "Cut" : "Median"} ${modifier.slice(1)}`;
}

/** @param {{ id: string, code?: string }} tournament */
export const tournamentPath = ({ code, id }) => `/t/${code ?? id}`;

/** @param {Tournament} tournament */
export const isOver = ({ phase }) => phase === "over";

/** Writes a span of time in the largest unit that divides it evenly. @param {number} ms */
export function spanText(ms) {
  const units = { day: 86_400_000, hour: 3_600_000, minute: 60_000 };
  const [unit, unitMs] = Object.entries(units).find(([, size]) => ms && ms % size === 0) ?? ["second", 1_000];
  return count(ms / unitMs, unit);
}

/** Rounds up, so that a countdown reads zero only once the time has come. @param {number} ms */
export function countdownText(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return seconds < 10 ? `0:0${seconds}` : clockText(seconds * 1000);
}

/** @param {number} atMs */
export const momentText = (atMs) =>
  dayText(atMs, { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

/** @param {Tournament} tournament */
export function formatWords(tournament) {
  const { system, rounds, cycles, duration_ms, games, team_boards, teams, status } = tournament;
  const forPlayers = {
    swiss: () => `Swiss, ${count(present(rounds), "round")}`,
    round_robin: () => (cycles === 2 ? "Double round robin" : "Round robin"),
    knockout: () => `Knockout, ${count(present(games), "game")} a match`,
    arena: () => `Arena, ${spanText(present(duration_ms))}`,
  };
  const forTeams = {
    ...forPlayers,
    swiss: () => `Team ${forPlayers.swiss()}`,
    round_robin: () => (teams === 2 && status !== "created" ? "Team match" : "Team league"),
    knockout: () => "Team cup",
  };
  const format = team_boards ? `${forTeams[system]()}, ${team_boards} boards` : forPlayers[system]();
  return [format, ...settingsWords(tournament)];
}

/** Counts those who compete: the teams, or else the players. @param {Tournament} tournament */
export const fieldText = ({ team_boards, teams, players }) =>
  team_boards ? count(teams, "team") : count(players, "player");

/** Names the round of a knockout that has room for so many `matches`. @param {number} matches */
export const stageName = (matches) =>
  ({ 1: "Final", 2: "Semi-finals", 4: "Quarter-finals" })[matches] ?? `Round of ${2 * matches}`;

/** @param {Tournament} tournament @param {number} round */
export const roundText = ({ system, rounds }, round) =>
  system === "knockout" ? stageName(2 ** (present(rounds) - round)) : `Round ${round} of ${rounds}`;

/**
 * Says how a tournament stands. `untilMs` is set where the headline leads up to a countdown.
 * @param {Tournament} tournament @param {number} nowMs
 * @returns {{ headline: string, detail: string | null, untilMs?: number }}
 */
export function stageOf(tournament, nowMs) {
  const { phase, system, round, held, starts_at, ends_at, next_round_at } = tournament;
  const players = fieldText(tournament);
  const games = `${count(tournament.games_in_play, "game")} in play`;
  /**
   * @param {number | null} untilMs @param {string} headline @param {string} afterwards @param {string} detail
   */
  const leadingTo = (untilMs, headline, afterwards, detail) =>
    untilMs && untilMs > nowMs ? { headline, untilMs, detail } : { headline: afterwards, detail };
  if (phase === "over") {
    const headline = tournament.final ? "Finished" : "The last games are being played";
    return { headline: tournament.status === "cancelled" ? "Cancelled" : headline, detail: tournament.note };
  }
  if (phase === "entries") {
    if (held) return { headline: "The start is on hold", detail: players };
    if (!starts_at) return { headline: "Open for entries", detail: `${players} · The organiser starts it` };
    return leadingTo(starts_at, "Starts in", "Starting…", `${players} · ${momentText(starts_at)}`);
  }
  if (system === "arena") {
    const detail = held
      ? `No new games for now · ${games}`
      : `${players} · ${count(tournament.games_in_play, "game")}`;
    return leadingTo(ends_at, held ? "On hold. Ends in" : "Ends in", "Ending…", detail);
  }
  if (tournament.waiting_for) return { headline: "Waiting for players", detail: tournament.note };
  if (phase === "playing")
    return { headline: roundText(tournament, round), detail: held ? `${games} · Then on hold` : games };
  // A knockout that is held between two games of a match has not finished its round.
  if (phase === "waiting" && held && system === "knockout")
    return { headline: "On hold", detail: "The next games wait for the organiser" };
  if (phase === "waiting")
    return {
      headline: held ? "On hold" : "Between rounds",
      detail: `Round ${round + 1} of ${tournament.rounds} waits for the organiser`,
    };
  if (phase === "pause" && next_round_at && next_round_at > nowMs)
    return { headline: `${roundText(tournament, round + 1)} in`, untilMs: next_round_at, detail: players };
  const isSlow = system === "swiss" && tournament.players >= SLOW_TO_PAIR_FROM;
  return {
    headline: `Pairing round ${round + 1}…`,
    detail: isSlow ? `With ${players}, this can take a minute or more.` : players,
  };
}
