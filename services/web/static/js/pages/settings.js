import { h } from "../dom.js";
import { nothing } from "../lists.js";
import { toast } from "../notices.js";
import { showPage } from "../router.js";
import { blockedPlayers, unblock } from "../safety.js";
import { client, currentPlayer, requestAsPlayer } from "../session.js";
import { privacyFields, savePrivacy } from "../settings-form.js";
import { button, checkbox, column, form, formFoot, listCard } from "../widgets.js";

export async function settingsPage() {
  const [preferences, blocked] = (await currentPlayer())
    ? await Promise.all([client.request("GET", "/v1/me/preferences"), blockedPlayers()])
    : [{ chat: true }, []];
  const silence = checkbox(
    "silence",
    "Switch chat off in all my games",
    "Nobody can write in them, whoever set them up.",
  );
  silence.control.checked = !preferences.chat;
  const save = async (values) => {
    if (preferences.chat !== !values.silence)
      Object.assign(
        preferences,
        await requestAsPlayer("PATCH", "/v1/me/preferences", { chat: !values.silence }),
      );
    savePrivacy(values);
    toast("Saved.");
  };
  const intro = h(
    "p.muted",
    {},
    "For the games that you start in this browser. With a random opponent, the stricter of your two choices holds.",
  );
  const row = (player) =>
    h(
      "div.list-row",
      {},
      h("span.words", {}, h("strong", {}, h("bdi", {}, player.name ?? "A deleted player"))),
      button("Unblock", () => unblock(player).then(showPage)),
    );
  return column(
    { title: "Settings" },
    h(
      "section.card",
      {},
      form(
        save,
        h("header", {}, h("h2", {}, "Privacy and chat"), intro),
        privacyFields(),
        silence,
        formFoot("Save"),
      ),
    ),
    listCard("Blocked players", blocked.length ? blocked.map(row) : nothing("You have blocked nobody.")),
  );
}
