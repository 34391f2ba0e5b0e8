// Who may watch the player's games and read their chat. The server keeps these preferences, since only it can
// apply them to a rematch. The browser keeps a copy for its forms, which all of its tabs share.
import { client, requestAsPlayer, session } from "./session.js";
import { recall, remember } from "./storage.js";
/** @import { Preferences } from "api" */

/** @typedef {"visibility" | "chat"} PrivacyName The name of a game's setting. */

/** @type {PrivacyName[]} */
export const PRIVACY_NAMES = ["visibility", "chat"];
/** The preference behind each setting. */
const PREFERENCES = /** @type {const} */ ({ visibility: "visibility", chat: "chat_audience" });
const PATH = "/v1/me/preferences";

export const savedPrivacy = () =>
  Object.fromEntries(PRIVACY_NAMES.map((name) => [name, recall(name) ?? undefined]));

/**
 * Returns the choices that only this browser has, from before the server kept them. Until the server has
 * them, each new game must name them.
 */
export const unsentPrivacy = () => (recall("privacy-is-copy") ? {} : savedPrivacy());

/** @param {Preferences} preferences */
function keepCopy(preferences) {
  for (const name of PRIVACY_NAMES) remember(name, preferences[PREFERENCES[name]] ?? null);
  remember("privacy-is-copy", "yes");
  return preferences;
}

/** @param {PrivacyName[]} names @param {Record<string, string | undefined>} values */
const asPreferences = (names, values) =>
  Object.fromEntries(names.map((name) => [PREFERENCES[name], values[name] || null]));

/**
 * `chat` is false to switch chat off in all of the player's games.
 * @param {Record<string, string>} values @param {boolean} chat
 */
export const savePreferences = async (values, chat) =>
  keepCopy(await requestAsPlayer("PATCH", PATH, { ...asPreferences(PRIVACY_NAMES, values), chat }));

/** Loads the server's preferences. Where the server has none, this browser's unsent choice is saved. */
export async function loadPreferences() {
  /** @type {Preferences} */
  const stored = await client.request("GET", PATH);
  const saved = unsentPrivacy();
  const unsent = PRIVACY_NAMES.filter((name) => saved[name] && !stored[PREFERENCES[name]]);
  return keepCopy(unsent.length ? await client.request("PATCH", PATH, asPreferences(unsent, saved)) : stored);
}

export function followPreferences() {
  /** @type {string | null} */
  let loadedFor = null;
  session.addEventListener("change", () => {
    const id = session.player?.id;
    if (!id || id === loadedFor) return;
    loadedFor = id;
    loadPreferences().catch(() => (loadedFor = null)); // The socket's next sign-in tries again.
  });
}
