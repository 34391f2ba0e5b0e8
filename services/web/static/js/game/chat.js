import { h } from "../dom.js";
import { form } from "../widgets.js";

export function chatBox(table) {
  const log = h("div.chat-log", { role: "log", "aria-label": "Chat" });
  const field = h("input", { name: "text", placeholder: "Say something", "aria-label": "Message", autocomplete: "off", enterkeyhint: "send" });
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

  function add({ by, text }) {
    log.append(h("p", {}, h("bdi.speaker", {}, table.game[by].name), " ", h("bdi", {}, text)));
    log.scrollTop = log.scrollHeight;
    show();
  }

  return { element, show, add };
}
