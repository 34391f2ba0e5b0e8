import { h } from "../dom.js";
import { present } from "../errors.js";
import { followed, nothing } from "../lists.js";
import { toast } from "../notices.js";
import { loadPreferences, savePreferences } from "../privacy.js";
import { blockedPlayers, unblock } from "../safety.js";
import { currentPlayer, session } from "../session.js";
import { privacyFields } from "../settings-form.js";
import { button, checkbox, column, form, formFoot, listCard } from "../widgets.js";
/** @import { Block } from "api" */
/** @import { Visit } from "../router.js" */
/** @import { FormValues } from "../widgets.js" */

/** @param {Visit} visit */
export async function settingsPage({ signal }) {
  const preferences = (await currentPlayer()) ? await loadPreferences() : { chat: true };
  const silence = checkbox(
    "silence",
    "Switch chat off in all my games",
    "Nobody can write in them, whoever set them up.",
  );
  present(silence.querySelector("input")).checked = !preferences.chat;
  /** @param {FormValues} values */
  const save = async (values) => {
    await savePreferences(values, !values.silence);
    toast("Saved.");
  };
  const intro = h(
    "p.muted",
    {},
    "For the games that you start. In a rematch or with a random opponent, the stricter of your two choices holds.",
  );
  /** @param {Block} player */
  const row = (player) =>
    h(
      "div.list-row",
      {},
      h("span.words", {}, h("strong", {}, h("bdi", {}, player.name ?? "A deleted player"))),
      button("Unblock", () => unblock(player)),
    );
  async function blocks() {
    const blocked = session.player ? await blockedPlayers() : [];
    return listCard(
      "Blocked players",
      blocked.length ? blocked.map(row) : nothing("You have blocked nobody."),
    );
  }
  return column(
    { title: "Settings" },
    h(
      "section.card.stored",
      {},
      form(
        save,
        h("header", {}, h("h2", {}, "Privacy and chat"), intro),
        privacyFields(undefined, { mayClear: true }),
        silence,
        formFoot("Save"),
      ),
    ),
    await followed(["blocks"], blocks, signal),
  );
}
