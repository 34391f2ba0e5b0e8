// This player's live games, open rooms and challenges, which are kept current on every page.
import { opposite } from "./board/position.js";
import { router } from "./router.js";
import { client, currentPlayer, session } from "./session.js";
import { isInDays } from "./words.js";
/** @import { Challenge, ChallengeList, GameSummary, Room, RoomList, SummariesPage } from "api" */

/** Emits "change". @type {EventTarget & { games: GameSummary[], rooms: Room[], challenges: Challenge[] }} */
export const inbox = Object.assign(new EventTarget(), { games: [], rooms: [], challenges: [] });

/** The function that stops watching each game, by id. @type {Map<string, () => void>} */
const watches = new Map();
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
/** @param {GameSummary} game */
export const isShown = (game) => location.pathname === `/game/${game.id}`;

export function startInbox() {
  client.addEventListener("hello", refreshInbox);
  router.addEventListener("change", () => {
    publish();
    refreshInbox();
  });
  session.addEventListener("change", () => session.player || refreshInbox());
  client.addEventListener("game_started", ({ detail: { game } }) => {
    publish({ games: [game, ...inbox.games.filter(({ id }) => id !== game.id)] });
    refreshInbox();
  });
  client.addEventListener("challenge", refreshInbox);
}

let isQueued = false;

/** Reads the inbox again. Readings run one at a time, so that an old answer never replaces a newer one. */
export function refreshInbox() {
  if (isQueued) return latest;
  isQueued = true;
  latest = latest.then(async () => {
    isQueued = false;
    if (!client.token) return publish({ games: [], rooms: [], challenges: [] });
    try {
      await currentPlayer(); // A game's row needs the player, to tell them from their opponent.
      /** @type {[Promise<SummariesPage>, Promise<RoomList>, Promise<ChallengeList>]} */
      const answers = [
        client.request("GET", "/v1/me/games?status=active&view=summary&limit=100"),
        client.request("GET", "/v1/me/rooms"),
        client.request("GET", "/v1/challenges"),
      ];
      const [{ games }, { rooms }, { challenges }] = await Promise.all(answers);
      publish({ games: games.filter(({ status }) => status === "active"), rooms, challenges });
    } catch {
      // The socket's next hello brings another reading.
    }
  });
  return latest;
}

/** @param {Partial<typeof inbox>} [changes] */
function publish(changes) {
  Object.assign(inbox, changes);
  const pressing = inbox.games.filter(isPressing);
  for (const [id, stop] of watches) {
    if (pressing.some((game) => game.id === id)) continue;
    stop();
    watches.delete(id);
  }
  for (const { id } of pressing)
    if (!watches.has(id))
      watches.set(
        id,
        client.watch(id, follow, () => watches.delete(id)),
      );
  // An open socket would count as being at the board, and the opponent could never claim the game.
  client.setAway(pressing.length > 0 && !pressing.some(isShown));
  inbox.dispatchEvent(new Event("change"));
}

/** @param {GameSummary} game */
function follow(game) {
  const games = inbox.games.map((known) => (known.id === game.id ? game : known));
  publish({ games: games.filter(({ status }) => status === "active") });
}
