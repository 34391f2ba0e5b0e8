// Who is playing. A guest is made at the first thing that needs one, so looking around creates nothing.
// A token from an app is kept apart from the guest's, and for this tab only: no link can displace a guest.
import { Arbiter } from "/arbiter.js";
import { recall, remember, thisTab } from "./storage.js";

export const guestToken = () => recall("token");
export const isFromApp = () => thisTab.recall("app-token") !== null;
const storedToken = () => thisTab.recall("app-token") ?? guestToken();

export const client = new Arbiter({ token: storedToken() });

/** Emits "change" when `player` does, and "ended", with the error, when the server refuses an app's token. */
export const session = Object.assign(new EventTarget(), { player: null });

const otherTabs = new BroadcastChannel("arbiter.player");
otherTabs.onmessage = ({ data: player }) => player.id === session.player?.id && setPlayer(player);

function setPlayer(player) {
  session.player = player;
  session.dispatchEvent(new Event("change"));
}

/** After the server has changed this player. */
export function updatePlayer(player) {
  setPlayer(player);
  otherTabs.postMessage(player);
}

/** A seat keeps the name that it began with, but players expect to see their own new one. */
export const nameOf = ({ id, name }) => (id === session.player?.id ? session.player.name : name);

/** Null for a visitor who is nobody yet. */
export async function currentPlayer() {
  if (storedToken() !== client.token) useStoredToken(); // another tab may have signed up meanwhile
  const { token } = client;
  try {
    if (token && !session.player) setPlayer(await client.request("GET", "/v1/me"));
  } catch (error) {
    if (client.token === token) throw error; // otherwise it was refused, and has been dropped
  }
  return session.player;
}

let signingUp = null;

export async function ensurePlayer() {
  signingUp ??= currentPlayer()
    .then((player) => player ?? (client.token ? currentPlayer() : signUp()))
    .finally(() => (signingUp = null));
  return signingUp;
}

async function signUp() {
  const { player, token } = await client.request("POST", "/v1/players", {});
  remember("token", token);
  client.token = token;
  setPlayer(player);
  return player;
}

function useStoredToken() {
  client.token = storedToken();
  setPlayer(null);
}

export function signInFromApp(token, player) {
  thisTab.remember("app-token", token);
  client.token = token;
  setPlayer(player);
}

export const forgetGuest = () => remember("token", null);

/** Drops the token in use. After an app's, the browser's own guest is back. */
export function forgetPlayer() {
  if (isFromApp()) thisTab.remember("app-token", null);
  else forgetGuest();
  useStoredToken();
}

/** Call a route that needs a player. */
export async function requestAsPlayer(method, path, body) {
  await ensurePlayer();
  return client.request(method, path, body);
}

client.addEventListener("hello", ({ detail }) => setPlayer(detail.player));
client.addEventListener("unauthorized", ({ detail }) => {
  const wasFromApp = isFromApp();
  forgetPlayer();
  if (wasFromApp) session.dispatchEvent(new CustomEvent("ended", { detail }));
});
