// The server's codes and numbers, as people say them.
import { START_FEN, opposite } from "./board/position.js";
import { present } from "./errors.js";
/** @import { AddedTime, Color, Game, GameSummary, Judgement, RatingCategory, Settings } from "api" */

/** @param {string} word */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);
/** @type {Record<string, string>} */
export const ROLE_NAMES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };
/** @type {Record<RatingCategory, string>} */
export const SPEED_NAMES = {
  bullet: "Bullet",
  blitz: "Blitz",
  rapid: "Rapid",
  classical: "Classical",
  correspondence: "Correspondence",
  chess960: "Chess960",
};
/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @type {Record<Judgement, { glyph: string, phrase: string, plural: string }>} */
export const JUDGEMENTS = {
  inaccuracy: { glyph: "?!", phrase: "an inaccuracy", plural: "Inaccuracies" },
  mistake: { glyph: "?", phrase: "a mistake", plural: "Mistakes" },
  blunder: { glyph: "??", phrase: "a blunder", plural: "Blunders" },
};

/**
 * Returns the colour that made the move of this ply.
 * @param {Pick<Game, "ply" | "turn">} game @param {number} ply
 */
export const moverOf = (game, ply) => ((game.ply - ply) % 2 ? game.turn : opposite(game.turn));

/**
 * Returns "12… Nf6", or undefined for a ply that the game has not reached.
 * @param {Game} game @param {number} ply
 */
export function moveName(game, ply) {
  if (ply > game.ply) return undefined;
  const [, firstTurn, , , , firstNumber = 1] = game.initial_fen.split(" ");
  const index = ply - 1 + (firstTurn === "b" ? 1 : 0);
  return `${Number(firstNumber) + Math.floor(index / 2)}${index % 2 ? "…" : "."} ${game.moves[ply - 1].san}`;
}

/** Says "Nxe5+" as "knight takes e5, check". @param {string} san */
export function spokenMove(san) {
  const ending = { "+": ", check", "#": ", checkmate" }[san.slice(-1)] ?? "";
  if (san.startsWith("O-O")) return `castles ${san.startsWith("O-O-O") ? "queenside" : "kingside"}${ending}`;
  const [, role = "P", from, takes, to, promotion] = present(
    /^([KQRBN])?([a-h]?[1-8]?)(x?)([a-h][1-8])(?:=(.))?/.exec(san),
  );
  const words = [ROLE_NAMES[role.toLowerCase()], from, takes ? "takes" : "to", to].filter(Boolean).join(" ");
  return words + (promotion ? `, promotes to ${ROLE_NAMES[promotion.toLowerCase()]}` : "") + ending;
}

/** @param {string | null} timeControl */
export const isInDays = (timeControl) => Boolean(timeControl?.endsWith("d"));

/** Says "3+2" as "3 min + 2 s". @param {string} timeControl */
export function timeControlWords(timeControl) {
  if (isInDays(timeControl)) return `${count(parseInt(timeControl), "day")} a move`;
  const [minutes, increment] = timeControl.split("+").map(Number);
  const seconds = Math.round(minutes * 60);
  const start = [seconds >= 60 && `${Math.floor(seconds / 60)} min`, seconds % 60 && `${seconds % 60} s`];
  return (start.filter(Boolean).join(" ") || "0 min") + (increment ? ` + ${increment} s` : "");
}

/**
 * Leaves whole minutes as players write them, "3+2", and says other controls in words.
 * @param {string} timeControl
 */
export const timeControlLabel = (timeControl) =>
  /^\d+\+\d+$/.test(timeControl) ? timeControl : timeControlWords(timeControl);

/**
 * Returns what sets a game, a room or a tournament apart, as short labels.
 * @param {Partial<Omit<Settings, "color"> & Pick<Game, "initial_fen" | "career" | "black_initial_ms">>} settings
 */
export function settingsWords(settings) {
  const is960 = settings.variant === "chess960";
  const start = "initial_fen" in settings ? settings.initial_fen : settings.fen;
  const blackMs = settings.black_initial_ms;
  return [
    settings.time_control ? timeControlLabel(settings.time_control) : "No clock",
    blackMs && `Black starts with ${timeControlWords(`${blackMs / 60_000}+0`)}`,
    settings.career ? "Career" : settings.rated ? "Rated" : "Casual",
    is960 && "Chess960",
    !is960 && (start || START_FEN) !== START_FEN && "From a position",
    settings.touch_move && "Touch-move",
    settings.draws === "claim" && "Draws by claim",
    settings.takebacks && "Takebacks",
    settings.visibility === "public" && "Public",
    settings.visibility === "private" && "Private",
    settings.spectators === "delayed" && "Spectators three moves behind",
    settings.spectators === "after" && "Moves hidden until it ends",
    settings.chat === "off" && "No chat",
  ].filter((label) => typeof label === "string");
}

/** @param {number} atMs @param {Intl.DateTimeFormatOptions} [options] */
export const dayText = (atMs, options = { day: "numeric", month: "short" }) =>
  new Date(atMs).toLocaleDateString("en-GB", options);

/** Writes a duration in its two largest units. @param {number} ms */
export function durationText(ms) {
  if (ms < 59_950) return `${Number((ms / 1000).toFixed(ms < 100 ? 2 : 1))} s`;
  const seconds = Math.round(ms / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3_600)];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  return hours ? `${hours} h ${minutes % 60} min` : `${minutes} min ${seconds % 60} s`;
}

/**
 * Says how far behind a live game's view is, or returns null. The server stops the clocks of a delayed view.
 * @param {GameSummary} game @param {boolean} isPlayer
 */
export function delayWords({ spectators, clock, abort_at }, isPlayer) {
  if (isPlayer || clock?.running || abort_at) return null;
  return spectators === "after"
    ? "Moves hidden until it ends"
    : spectators === "delayed"
      ? "Three moves behind"
      : null;
}

/** @param {AddedTime} added @param {Color[]} seats */
export function addedTimeWords({ color, ms }, seats) {
  const whose = seats.length === 1 && seats[0] === color ? "your" : `${capital(color)}'s`;
  return `The operator has added ${durationText(ms).replace(/ 0 \w+$/, "")} to ${whose} clock.`;
}

/** @param {number} points */
export const pointsText = (points) => (points % 1 ? `${Math.floor(points) || ""}½` : String(points));

/** Returns "point" for ½ or 1, and otherwise "points". @param {number} points */
export const pointsUnit = (points, unit = "point") => (points > 0 && points <= 1 ? unit : `${unit}s`);

/** Whether a person holds the seat, and not the computer or a deleted player. @param {{ id: string, computer?: boolean } | null} seat */
export const isSomebody = (seat) => seat !== null && seat.id !== "anonymous" && !seat.computer;

/**
 * Writes a clock's time, with tenths under ten seconds. It rounds down, so that a clock never promises time
 * that isn't there.
 * @param {number} ms
 */
export function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  /** @param {number} number */
  const two = (number) => String(number).padStart(2, "0");
  if (seconds < 10) return `0:${two(seconds)}.${Math.floor((ms % 1000) / 100)}`;
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 24 * 60) return `${Math.floor(minutes / (24 * 60))}d ${Math.floor(minutes / 60) % 24}h`;
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`}:${two(seconds % 60)}`;
}
