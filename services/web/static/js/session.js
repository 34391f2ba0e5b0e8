// Who is playing. A guest is made at the first thing that needs one, so looking around creates nothing.
import { Arbiter } from "/arbiter.js";
import { recall, remember } from "./storage.js";

export const client = new Arbiter({ token: recall("token") });

/** Emits "change" when `player` does. */
export const session = Object.assign(new EventTarget(), { player: null });

export function setPlayer(player) {
  session.player = player;
  session.dispatchEvent(new Event("change"));
}

let signingUp = null;

export async function ensurePlayer() {
  if (client.token && session.player) return session.player;
  signingUp ??= signIn().finally(() => (signingUp = null));
  return signingUp;
}

async function signIn() {
  const stored = recall("token"); // another tab may have signed up meanwhile
  if (stored !== client.token) client.token = stored;
  try {
    if (client.token) setPlayer(await client.request("GET", "/v1/me"));
  } catch (error) {
    if (client.token) throw error; // otherwise it was refused, and we start afresh
  }
  if (!client.token) await signUp();
  return session.player;
}

async function signUp() {
  const { player, token } = await client.request("POST", "/v1/players", {});
  remember("token", token);
  client.token = token;
  setPlayer(player);
}

export function forgetPlayer() {
  remember("token", null);
  if (client.token) client.token = null;
  setPlayer(null);
}

/** Call a route that needs a player. */
export async function requestAsPlayer(method, path, body) {
  await ensurePlayer();
  return client.request(method, path, body);
}

client.addEventListener("hello", ({ detail }) => setPlayer(detail.player));
client.addEventListener("unauthorized", forgetPlayer);
