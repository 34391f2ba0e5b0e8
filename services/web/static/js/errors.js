// What went wrong, in a player's words.

export const CLOSED_TO_GUESTS = "This server is closed to guests. Open it from your app to sign in.";

/** @type {Record<string, string>} */
const BY_CODE = {
  account_required: "That takes an account, and you are playing as a guest.",
  ambiguous_move: "More than one piece can make that move.",
  banned: "You have been banned from playing here.",
  chat_banned: "The operator has banned you from chat.",
  closed: "The connection was closed. Reload the page.",
  cooling_down: "You must wait a while before you look for another opponent.",
  feed_expired: "Those events are no longer kept.",
  feed_rewound: "The server has been restored since then. Reload the page.",
  game_over: "The game is already over.",
  guests_disabled: CLOSED_TO_GUESTS,
  illegal_move: "That move is against the rules.",
  internal_error: "Something went wrong on our side. Try again.",
  invalid_claim:
    "There is no draw to claim: the position has not occurred three times, nor have fifty quiet moves passed.",
  invalid_fen: "That position can't be played.",
  invalid_move: "That is not a move.",
  invalid_request: "Something there isn't right. Check it and try again.",
  level_locked: "That level is still locked. Beat the one before it first.",
  method_not_allowed: "This page is out of date. Reload it.",
  needs_database: "This server doesn't keep what that needs.",
  no_offer: "That offer no longer stands.",
  not_a_player: "Only the players of this game can do that.",
  not_admin: "Only the operator can do that.",
  not_allowed: "You can't do that just now.",
  not_found: "That isn't here, or not any more.",
  not_organiser: "Only the organiser of the tournament can do that.",
  not_your_turn: "It isn't your turn.",
  own_room: "That is your own room. Send its code to your friend.",
  promotion_required: "Choose the piece that the pawn becomes.",
  rate_limited: "That was a lot at once. Wait a moment, and try again.",
  room_taken: "Somebody has already taken that seat.",
  stale_ply: "The game had moved on before that arrived.",
  token_expired: "Your sign-in has run out. Open this page from your app again.",
  too_large: "That is too long.",
  touch_move: "You touched a piece, so you must move or capture it.",
  unauthorized: "You are no longer signed in.",
  unavailable: "The server is busy just now. Try again in a moment.",
  unreachable: "The server can't be reached. Check your connection.",
};

/** These say more than the server's sentence does. @type {Record<string, string>} */
const BY_REASON = {
  settings_fixed_by_start: "The tournament has started, so it is too late for that change.",
  tournament_outside_group:
    "You can play only with your own group, and this tournament is open to others. Ask whoever runs your group.",
};

// The server's sentence for these reasons is meant for people, though a name in it may look like the API's.
const PLAIN_REASONS = new Set([
  "banned_from_rated",
  "entry_by_organiser",
  "in_another_team",
  "not_in_entry_groups",
  "rating_too_high",
  "rating_too_low",
]);

// These codes have many causes, so a player is shown the server's own sentence, unless it speaks of the API.
const MANY_CAUSES = new Set(["invalid_fen", "invalid_request", "not_allowed"]);
const API_WORDS = /[`$_]|\b(JSON|Idempotency|ply|query|socket|token)\b/;

/** An error whose message is already in a player's words. */
export class Mistake extends Error {
  code = "mistake";
}

/** Returns the `code` of a refusal, or "" for any other error. @param {unknown} error */
export const codeOf = (error) => (error instanceof Object && "code" in error ? String(error.code) : "");

/** @param {unknown} error */
export function errorWords(error) {
  if (error instanceof Mistake) return error.message;
  const code = codeOf(error);
  if (!code) console.error(error); // An error without a code is a fault in this page.
  const words = BY_CODE[code] ?? "Something went wrong. Try again.";
  if (!(error instanceof Error)) return words;
  const reason = "reason" in error ? String(error.reason) : "";
  if (reason in BY_REASON) return BY_REASON[reason];
  if (PLAIN_REASONS.has(reason)) return error.message.replace(/ \(`\w+`\)|`/g, "");
  // The server's sentence about a ban or a cool-down says why, and until when.
  if (code === "banned" || code === "chat_banned" || code === "cooling_down") return error.message;
  const detail = error.message.replace(/^`(name|text)`/, "The $1").replace("`name`", "name");
  if (!MANY_CAUSES.has(code) || !detail || API_WORDS.test(detail)) return words;
  const cause = detail[0].toUpperCase() + detail.slice(1).replace(/\.?$/, ".");
  return code === "invalid_fen" ? `${words} ${cause}` : cause;
}

/**
 * Returns a `catch` handler that rewords some refusals: explain({not_found: "No such room."}).
 * @param {Record<string, string>} wordsByCode @returns {(error: unknown) => never}
 */
export const explain = (wordsByCode) => (error) => {
  throw codeOf(error) in wordsByCode ? new Mistake(wordsByCode[codeOf(error)]) : error;
};

/**
 * Returns a value that cannot be missing, though its type allows that. Throws if it is missing after all.
 * @template T @param {T | null | undefined} value
 */
export function present(value) {
  if (value == null) throw new TypeError("A value that must be present is missing.");
  return value;
}
