// An app opens any page with "#token=…". A fragment reaches no server, so it is in no log and no Referer.
import { Arbiter, ArbiterError } from "/arbiter.js";
import { confirmAction } from "./dialogs.js";
import { h } from "./dom.js";
import { codeOf, errorWords } from "./errors.js";
import { toast } from "./notices.js";
import { keepPlace } from "./place.js";
import { client, currentPlayer, signInFromApp } from "./session.js";
/** @import { Player } from "api" */

const TOKEN_CHARACTERS = /^[\w.~+/=-]+$/;

/** Resolves once it is settled who is playing, with true if the page must be built again for that. */
export async function takeTokenFromAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const token = fragment.get("token");
  if (token === null) return false;
  // An app may add its token to an organiser's link, whose key the tournament's page takes out.
  const key = fragment.get("organiser");
  keepPlace({}, location.pathname + location.search + (key ? `#organiser=${encodeURIComponent(key)}` : ""));
  /** @type {Player} */
  let player;
  try {
    if (!TOKEN_CHARACTERS.test(token)) throw new ArbiterError("unauthorized");
    player = await new Arbiter({ token }).request("GET", "/v1/me");
  } catch (error) {
    toast(codeOf(error) === "unauthorized" ? "That sign-in link is not valid." : errorWords(error));
    return false;
  }
  const before = await currentPlayer().catch(() => null);
  const isRenewal = before?.id === player.id;
  if ((client.token || before) && !isRenewal && !(await agreesToSwitch(before, player))) return false;
  signInFromApp(token, player);
  return !isRenewal || key !== null;
}

/**
 * The visitor is asked, because anybody can send such a link with a token of their own in it.
 * @param {Player | null} before @param {Player} player @returns {Promise<boolean>}
 */
function agreesToSwitch(before, player) {
  return new Promise((resolve) => {
    const dialog = confirmAction({
      title: "Play as somebody else?",
      text: [
        [
          "This link signs this tab in as ",
          h("strong", {}, h("bdi", {}, player.name)),
          ". Go on only if it came from your own app.",
        ],
        ["The games of ", h("bdi", {}, before?.name ?? "your guest"), " stay as they are."],
      ],
      verb: "Sign in",
      kind: "primary",
      refusal: "Stay as I am",
      action: () => resolve(true),
    });
    dialog.addEventListener("close", () => resolve(false));
  });
}
