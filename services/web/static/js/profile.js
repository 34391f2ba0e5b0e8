// The dialog behind the player's name.
import { confirmAction, openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { CLOSED_TO_GUESTS, Mistake } from "./errors.js";
import { toast } from "./notices.js";
import { navigate, playerPath, showPage } from "./router.js";
import {
  client,
  forgetGuest,
  forgetPlayer,
  guestToken,
  isFromApp,
  requestAsPlayer,
  session,
  updatePlayer,
} from "./session.js";
import { button, form, formFoot } from "./widgets.js";
/** @import { Player, Pools } from "api" */
/** @import { FormValues } from "./widgets.js" */

const MAX_NAME_CHARACTERS = 50;

export async function openProfile() {
  const { player } = session;
  /** @type {Promise<Pools> | null} */
  const asking = player ? null : client.request("GET", "/v1/pools");
  if ((await asking?.catch(() => null))?.guests === false)
    return void openDialog("Your profile", h("p", {}, CLOSED_TO_GUESTS));
  /** @param {FormValues} values */
  const rename = async (values) => {
    const name = values.name.trim();
    if (!name) throw new Mistake("Type a name first.");
    if ([...name].length > MAX_NAME_CHARACTERS)
      throw new Mistake(`A name may have ${MAX_NAME_CHARACTERS} characters.`);
    updatePlayer(await requestAsPlayer("PATCH", "/v1/me", { name }));
    dialog.close();
    if (/^\/(leaderboard|player)/.test(location.pathname)) showPage();
  };
  const field = h("input", { name: "name", value: player?.name, autofocus: true, autocomplete: "nickname" });
  const dialog = openDialog(
    "Your profile",
    isFromApp()
      ? h("p", {}, "Your app has signed you in as ", h("strong", {}, h("bdi", {}, player?.name)), ".")
      : form(rename, h("label.field", {}, "Name", field), formFoot("Save")),
    h(
      "div.row",
      {},
      player && h("a.button.plain", { href: playerPath(player.id) }, "Your page"),
      h("a.button.plain", { href: "/settings" }, "Settings"),
    ),
    isFromApp() ? appTools(player) : guestTools(player),
  );
}

/** @param {Player | null} player */
const guestTools = (player) => [
  h(
    "p.muted",
    {},
    "There is no password: this browser keeps the key to your games. Others see a new name from your next game.",
  ),
  player && button("Delete my profile", confirmDeletion, { kind: "quiet" }),
];

/** @param {Player | null} player */
const appTools = (player) => [
  player && guestToken() && button("Bring in my guest games", () => confirmMerge(player)),
  button("Sign out", leave, { kind: "quiet" }),
];

function leave() {
  forgetPlayer();
  navigate("/");
}

/**
 * A merge always needs the player's consent, because the account may belong to whoever sent a link.
 * @param {Player} player
 */
function confirmMerge(player) {
  confirmAction({
    title: "Give your guest games to this account?",
    text: [
      [
        "The games, career and puzzle streak of this browser's guest will belong to ",
        h("strong", {}, h("bdi", {}, player.name)),
        ", and the guest will be gone.",
      ],
      "This cannot be undone. Go on only if the account is yours, and you came here from your own app.",
    ],
    verb: "Move them",
    action: async () => {
      updatePlayer(await client.request("POST", "/v1/me/merge", { guest_token: guestToken() }));
      forgetGuest();
      showPage();
      toast("Your guest games are now this account's.");
    },
  });
}

function confirmDeletion() {
  confirmAction({
    title: "Delete your profile?",
    text: [
      "You lose your ratings, your career, your puzzle streak and the list of your games. Download them first, under My games, if you want them.",
      "You resign any game in progress, and your name comes off your past games. This cannot be undone.",
    ],
    verb: "Delete for good",
    action: () => client.request("DELETE", "/v1/me").then(leave),
  });
}
