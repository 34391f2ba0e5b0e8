// Who may watch the player's games and read their chat. The server keeps these preferences, since it alone can
// apply them to a rematch. The browser keeps a copy for its forms, which all of its tabs share.
import { client, requestAsPlayer, session } from "./session.js";
import { recall, remember } from "./storage.js";

const PREFERENCES = { visibility: "visibility", chat: "chat_audience" }; // by the name of a game's setting
const NAMES = Object.keys(PREFERENCES);
const PATH = "/v1/me/preferences";

export const savedPrivacy = () => Object.fromEntries(NAMES.map((name) => [name, recall(name) ?? undefined]));

/** Choices from when only the browser kept them. Until the server has them, each new game must name them. */
export const unsentPrivacy = () => (recall("privacy-is-copy") ? {} : savedPrivacy());

function keepCopy(preferences) {
  for (const name of NAMES) remember(name, preferences[PREFERENCES[name]] ?? null);
  remember("privacy-is-copy", "yes");
  return preferences;
}

const asPreferences = (names, values) =>
  Object.fromEntries(names.map((name) => [PREFERENCES[name], values[name] || null]));

/** `chat` is false to switch chat off in all of the player's games. */
export const savePreferences = async (values, chat) =>
  keepCopy(await requestAsPlayer("PATCH", PATH, { ...asPreferences(NAMES, values), chat }));

/** Unsent choices go to the server first, unless it has newer ones. */
export async function loadPreferences() {
  const [stored, saved] = [await client.request("GET", PATH), unsentPrivacy()];
  const unsent = NAMES.filter((name) => saved[name] && !stored[PREFERENCES[name]]);
  return keepCopy(unsent.length ? await client.request("PATCH", PATH, asPreferences(unsent, saved)) : stored);
}

export function followPreferences() {
  let loadedFor = null;
  session.addEventListener("change", () => {
    const id = session.player?.id;
    if (!id || id === loadedFor) return;
    loadedFor = id;
    loadPreferences().catch(() => (loadedFor = null)); // the socket's next sign-in tries again
  });
}
