// What waits for this player: live games, finished ones with news, open rooms and challenges.
// Each game is watched, so the inbox is current on every page without asking.
import { opposite } from "./board/position.js";
import { withQuery } from "./lists.js";
import { follow, tell } from "./news.js";
import { router } from "./router.js";
import { isSeen, noteSeen } from "./seen-results.js";
import { client, currentPlayer, session } from "./session.js";
import { readPairing } from "./tournaments/counting.js";
import { isInDays } from "./words.js";
/** @import { Challenge, ChallengeList, Game, GameEvent, GameSummary, Room, RoomList } from "api" */
/** @import { Pairing, SummariesPage, Synced } from "api" */

/**
 * Emits "change", and "event" with the `game` and the `event` for each event of a watched game. `ended` has the
 * games that have ended or been corrected out of the player's sight, and those with an offer of a rematch.
 * @type {EventTarget & { games: GameSummary[], ended: GameSummary[], rooms: Room[], challenges: Challenge[] }}
 */
export const inbox = Object.assign(new EventTarget(), { games: [], ended: [], rooms: [], challenges: [] });

/** By game id. @type {Map<string, { game?: Game, stop(): void }>} */
const watches = new Map();
/** The results that the player has yet to see: when each came about, by game id. @type {Map<string, number>} */
const unseen = new Map();
/** How their tournaments count the ended games, by game id. @type {Map<string, Pairing | null>} */
export const pairings = new Map();
let latest = Promise.resolve();

/** @param {GameSummary} game */
export const colorIn = (game, playerId = session.player?.id) =>
  game.white.id === playerId ? "white" : "black";
/** @param {GameSummary} game */
export const opponentIn = (game) => game[opposite(colorIn(game))];
/** @param {GameSummary} game */
export const isMyTurn = (game) => game.mode === "local" || game.turn === colorIn(game);
/** @param {Challenge} challenge */
export const isIncoming = (challenge) => challenge.opponent?.id === session.player?.id;
/** Whether a player who stays away loses the game within minutes. @param {GameSummary} game */
export const isPressing = (game) =>
  game.mode !== "local" && game.time_control !== null && !isInDays(game.time_control);
/** @param {{ id: string }} game */
export const isShown = (game) => location.pathname === `/game/${game.id}`;

/** Names what the opponent has offered, if anything. @param {GameSummary} game */
export function offerIn(game) {
  const theirs = opposite(colorIn(game));
  if (game.mode === "local") return null;
  if (game.rematch_offer === theirs) return "a rematch";
  return game.draw_offer === theirs ? "a draw" : game.takeback_offer === theirs ? "a takeback" : null;
}

export function startInbox() {
  /** @type {string | undefined} */
  let playerId;
  client.addEventListener("hello", refreshInbox);
  client.addEventListener("challenge", refreshInvitations);
  client.addEventListener("banned", empty);
  addEventListener("storage", () => publish()); // Another tab may have shown a result.
  follow([], refreshInbox);
  router.addEventListener("change", () => {
    publish();
    refreshInvitations();
  });
  session.addEventListener("change", () => {
    if (playerId && playerId !== session.player?.id) empty();
    playerId = session.player?.id;
  });
  client.addEventListener("game_started", ({ detail: { game } }) => {
    publish({ games: [game, ...inbox.games.filter(({ id }) => id !== game.id)] });
    refreshInvitations();
  });
  client.addEventListener("game_news", ({ detail: { game_id, at } }) => {
    if (at && isSeen(game_id, at)) return;
    if (at) unseen.set(game_id, at);
    unwatch(game_id); // A new watch begins with a snapshot, which has the news.
    watch(game_id);
  });
}

let [isQueued, areGamesStale] = [false, true];

/** Reads the whole inbox again. */
export function refreshInbox() {
  areGamesStale = true;
  return refreshInvitations();
}

/**
 * Reads the rooms and challenges again, and the games only if they are stale, since their watches keep those
 * current. Readings run one at a time, so that an old answer never replaces a newer one.
 */
function refreshInvitations() {
  if (isQueued) return latest;
  isQueued = true;
  latest = latest.then(async () => {
    const withGames = areGamesStale;
    isQueued = areGamesStale = false;
    if (!client.token) return;
    try {
      const player = await currentPlayer(); // A game's row needs the player, to tell them from their opponent.
      /** @type {[Promise<RoomList>, Promise<ChallengeList>]} */
      const answers = [client.request("GET", "/v1/me/rooms"), client.request("GET", "/v1/challenges")];
      const [{ rooms }, { challenges }, read] = await Promise.all([...answers, withGames ? readGames() : []]);
      if (player?.id !== session.player?.id) return;
      // A game may have started since its page of the list was read.
      const others = inbox.games.filter(({ id }) => watches.has(id) && !read.some((game) => game.id === id));
      publish({ games: withGames ? [...others, ...read] : inbox.games, rooms, challenges });
    } catch {
      areGamesStale ||= withGames; // The next catch-up brings another reading.
    }
  });
  return latest;
}

/** @param {string | null} [cursor] @returns {Promise<GameSummary[]>} */
async function readGames(cursor) {
  const path = withQuery("/v1/me/games", { status: "active", view: "summary", limit: 100, cursor });
  /** @type {SummariesPage} */
  const { games, next } = await client.request("GET", path);
  return next ? [...games, ...(await readGames(next))] : games;
}

/** Takes a finished game's news off the bell. An offer of a rematch stays. @param {string} gameId */
export function markSeen(gameId) {
  const atMs = unseen.get(gameId);
  if (atMs) noteSeen(gameId, atMs);
  publish();
}

function empty() {
  [...watches.keys()].forEach(unwatch);
  unseen.clear();
  publish({ games: [], ended: [], rooms: [], challenges: [] });
}

/** @param {Partial<typeof inbox>} [changes] */
function publish(changes) {
  Object.assign(inbox, changes);
  for (const [id, atMs] of unseen) {
    if (isShown({ id })) noteSeen(id, atMs);
    if (isSeen(id, atMs)) unseen.delete(id);
  }
  inbox.games = inbox.games.map(newest).filter(({ status }) => status === "active");
  inbox.ended = inbox.ended.filter((game) => unseen.has(game.id) || offerIn(game));
  inbox.games.forEach(({ id }) => watch(id));
  const pressing = inbox.games.filter(isPressing);
  // An open socket would count as being at the board, and the opponent could never claim the game.
  client.setAway(pressing.length > 0 && !pressing.some(isShown));
  inbox.dispatchEvent(new Event("change"));
  tell("own games");
}

/** Prefers the watched copy if it is newer, since a list's answer can arrive after a later move. @param {GameSummary} game */
function newest(game) {
  const watched = watches.get(game.id)?.game;
  return watched && watched.seq >= game.seq ? watched : game;
}

/** @param {string} id */
function watch(id) {
  if (!watches.has(id)) watches.set(id, { stop: client.watch(id, hear, () => watches.delete(id)) });
}

/** @param {string} id */
function unwatch(id) {
  watches.get(id)?.stop();
  watches.delete(id);
}

/** @param {Game} game @param {GameEvent | Synced} event */
function hear(game, event) {
  const watched = watches.get(game.id);
  if (!watched) return;
  const wasLive = watched.game?.status === "active";
  watched.game = game;
  if (game.finished_at && wasLive && game.mode !== "local") unseen.set(game.id, game.finished_at);
  const others = inbox.ended.filter(({ id }) => id !== game.id);
  publish({ ended: game.outcome ? [game, ...others] : others });
  inbox.dispatchEvent(new CustomEvent("event", { detail: { game, event } }));
  if (!game.settled) return;
  tell("own results");
  if (!game.rematch_offer) unwatch(game.id);
  if (unseen.has(game.id)) notePairing(game);
}

/** @param {Game} game */
async function notePairing(game) {
  pairings.set(game.id, await readPairing(game));
  publish();
}
