// The tools at the top of every page: sound, theme and the player's name.
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { navigate } from "./router.js";
import { client, forgetPlayer, requestAsPlayer, session, setPlayer } from "./session.js";
import { isMuted, setMuted } from "./sound.js";
import { recall, remember } from "./storage.js";
import { openDialog } from "./dialogs.js";
import { button, form, iconButton, submitButton } from "./widgets.js";
import { SPEED_NAMES } from "./words.js";

export function startMasthead() {
  const name = h("span");
  const showName = () => fill(name, session.player?.name ?? "Guest");
  showName();
  session.addEventListener("change", showName);
  applyTheme();
  fill(
    document.getElementById("tools"),
    soundSwitch(),
    iconButton("theme", "Switch between light and dark", switchTheme),
    h(
      "button.account",
      { type: "button", title: "Your name and ratings", onclick: openProfile },
      icon("user"),
      name,
    ),
  );
}

function soundSwitch() {
  const show = () => {
    element.ariaPressed = !isMuted();
    return fill(element, icon(isMuted() ? "muted" : "sound"));
  };
  const element = iconButton("sound", "Sound", () => {
    setMuted(!isMuted());
    show();
  });
  return show();
}

function applyTheme() {
  document.documentElement.style.colorScheme = recall("theme") ?? "";
}

/** Leave the device's theme, or go back to following it. */
function switchTheme() {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  remember("theme", recall("theme") === other ? null : other);
  applyTheme();
}

async function openProfile() {
  const rename = async ({ name }) => {
    setPlayer(await requestAsPlayer("PATCH", "/v1/me", { name: name.trim() }));
    dialog.close();
  };
  const field = h("input", {
    name: "name",
    value: session.player?.name,
    required: true,
    autofocus: true,
    autocomplete: "nickname",
  });
  const ratings = h("dl.ratings");
  const dialog = openDialog(
    "Your profile",
    form(rename, h("label.field", {}, "Name", field), submitButton("Save")),
    ratings,
    h("p.muted", {}, "There is no password: this browser keeps the key to your games."),
    session.player && button("Delete my profile", confirmDeletion, { kind: "quiet" }),
  );
  const player = session.player && (await client.request("GET", "/v1/me").catch(() => session.player));
  const entry = ([speed, { rating }]) =>
    h("div", {}, h("dt", {}, SPEED_NAMES[speed]), h("dd", {}, Math.round(rating)));
  fill(
    ratings,
    Object.entries(player?.ratings ?? {})
      .filter(([, { games }]) => games > 0)
      .map(entry),
  );
}

function confirmDeletion() {
  const remove = async () => {
    await client.request("DELETE", "/v1/me");
    forgetPlayer();
    navigate("/");
  };
  openDialog(
    "Delete your profile?",
    h(
      "p",
      {},
      "You resign any game in progress, and your name comes off your past games. This cannot be undone.",
    ),
    button("Delete for good", remove, { kind: "danger" }),
  );
}
