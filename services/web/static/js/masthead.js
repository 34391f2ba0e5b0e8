// The tools at the top of every page: the bell, sound, theme and the player's name.
import { byId, fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { openProfile } from "./profile.js";
import { session } from "./session.js";
import { isMuted, setMuted } from "./sound.js";
import { themeSwitch } from "./theme.js";
import { iconButton } from "./widgets.js";

/** @param {HTMLElement} bell */
export function startMasthead(bell) {
  const name = h("span");
  const showName = () => fill(name, session.player?.name ?? "Guest");
  showName();
  session.addEventListener("change", showName);
  fill(
    byId("tools"),
    bell,
    soundSwitch(),
    themeSwitch(),
    h("button.account", { type: "button", title: "Your profile", onclick: openProfile }, icon("user"), name),
  );
}

function soundSwitch() {
  const show = () => {
    element.ariaPressed = String(!isMuted());
    return fill(element, icon(isMuted() ? "muted" : "sound"));
  };
  const element = iconButton("sound", "Sound", () => {
    setMuted(!isMuted());
    show();
  });
  return show();
}
