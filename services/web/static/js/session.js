// Who is playing. A guest is made at the first thing that needs one, so looking around creates nothing.
// A token from an app is kept apart from the guest's, and for this tab only. So no link can displace a guest.
import { Arbiter } from "/arbiter.js";
import { recall, remember, thisTab } from "./storage.js";
/** @import { ArbiterError } from "/arbiter.js" */
/** @import { Player, SignedUp } from "api" */

export const guestToken = () => recall("token");
export const isFromApp = () => thisTab.recall("app-token") !== null;
const storedToken = () => thisTab.recall("app-token") ?? guestToken();

export const client = new Arbiter({ token: storedToken() });

/**
 * Emits "change" when `player` or `expiry` does, and "ended", with the error, when the server refuses an app's
 * token for good. While `expiry` is set, the app's token has run out, and the page waits for a new one.
 */
export const session = Object.assign(new EventTarget(), {
  player: /** @type {Player | null} */ (null),
  expiry: /** @type {ArbiterError | null} */ (null),
});

const otherTabs = new BroadcastChannel("arbiter.player");
/** @param {MessageEvent<Player>} message */
otherTabs.onmessage = ({ data: player }) => player.id === session.player?.id && setPlayer(player);

/** @param {Player | null} player */
function setPlayer(player) {
  session.player = player;
  session.dispatchEvent(new Event("change"));
}

/** Keeps the player as the server has updated them, and tells the other tabs. @param {Player} player */
export function updatePlayer(player) {
  setPlayer(player);
  otherTabs.postMessage(player);
}

/**
 * A seat keeps the name that it began with, but players expect to see their own new one.
 * @param {{ id: string, name: string }} seat
 */
export const nameOf = ({ id, name }) => (id === session.player?.id ? session.player.name : name);

/** Returns the player, or null for a visitor who has not signed up yet. */
export async function currentPlayer() {
  if (session.expiry) return session.player;
  if (storedToken() !== client.token) useStoredToken(); // Another tab may have signed up meanwhile.
  const { token } = client;
  try {
    if (token && !session.player) setPlayer(await client.request("GET", "/v1/me"));
  } catch (error) {
    // A token that the server refused has already been dropped, and that is no error here.
    if (client.token === token) throw error;
  }
  return session.player;
}

/** @type {Promise<Player> | null} */
let signingUp = null;

/** Returns the player, and first signs up a guest if nobody is playing yet. */
export function ensurePlayer() {
  return (signingUp ??= findOrSignUp().finally(() => (signingUp = null)));
}

/** If the server refuses an app's token, the guest's is tried next. @returns {Promise<Player>} */
async function findOrSignUp() {
  const player = await currentPlayer();
  if (session.expiry) throw session.expiry;
  return player ?? (client.token ? findOrSignUp() : signUp());
}

async function signUp() {
  /** @type {SignedUp} */
  const { player, token } = await client.request("POST", "/v1/players", {});
  remember("token", token);
  client.token = token;
  setPlayer(player);
  return player;
}

/** @param {Player | null} [player] The token's player, if that is known. */
function useStoredToken(player = null) {
  client.token = storedToken();
  if (session.expiry) client.enterForeground();
  session.expiry = null;
  setPlayer(player);
}

/** @param {string} token @param {Player} player */
export function signInFromApp(token, player) {
  thisTab.remember("app-token", token);
  useStoredToken(player);
}

export const forgetGuest = () => remember("token", null);

/** Drops the token in use. If that was an app's, the browser's own guest plays again. */
export function forgetPlayer() {
  if (isFromApp()) thisTab.remember("app-token", null);
  else forgetGuest();
  useStoredToken();
}

/**
 * Calls a route that needs a player.
 * @template [Answer=unknown] @param {string} method @param {string} path @param {unknown} [body]
 * @returns {Promise<Answer>}
 */
export async function requestAsPlayer(method, path, body) {
  await ensurePlayer();
  return client.request(method, path, body);
}

client.addEventListener("hello", ({ detail }) => setPlayer(detail.player));
client.addEventListener("unauthorized", ({ detail }) => {
  const wasFromApp = isFromApp();
  if (wasFromApp && detail.code === "token_expired") {
    // Without a socket, the watches wait for the next token, and are not lost to a spectator's refusal.
    session.expiry = detail;
    client.enterBackground();
    return setPlayer(session.player);
  }
  forgetPlayer();
  if (wasFromApp) session.dispatchEvent(new CustomEvent("ended", { detail }));
});
