import { h } from "../dom.js";
import { client } from "../session.js";
import { form } from "../widgets.js";

export function chatBox(table) {
  const lines = new Map(); // seq -> element
  const log = h("div.chat-log", { role: "log", "aria-label": "Chat" });
  const field = h("input", {
    name: "text",
    placeholder: "Say something",
    "aria-label": "Message",
    autocomplete: "off",
    enterkeyhint: "send",
  });
  const say = async ({ text }) => {
    if (!text.trim()) return;
    await table.command("chat", { text });
    if (field.value === text) field.value = "";
  };
  const entry = form(say, field);
  const element = h("section.chat.card", {}, h("h2", {}, "Chat"), log, entry);

  function show() {
    const { mode } = table.game;
    entry.hidden = !table.seat;
    element.hidden = mode === "local" || mode === "computer" || (!table.seat && !log.hasChildNodes());
  }

  function add({ seq, by, text }) {
    if (lines.has(seq)) return;
    lines.set(seq, h("p", {}, h("bdi.speaker", {}, table.game[by].name), " ", h("bdi", {}, text)));
    const later = Math.min(...[...lines.keys()].filter((other) => other > seq));
    log.insertBefore(lines.get(seq), lines.get(later) ?? null);
    log.scrollTop = log.scrollHeight;
    show();
  }

  /** A snapshot holds no chat, so a player who comes back reads it from the game's events. */
  async function recover() {
    const { id, seq, ply } = table.game;
    if (element.hidden || !table.seat || seq === ply + 1) return;
    const { events } = await client
      .request("GET", `/v1/games/${id}/events?since=0`)
      .catch(() => ({ events: [] }));
    events.filter(({ type }) => type === "chat").forEach(add);
  }

  return { element, show, add, recover };
}
