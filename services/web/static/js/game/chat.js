// The chat, and the button that leads to it where it lies out of sight.
import { h } from "../dom.js";
import { Mistake } from "../errors.js";
import { follow } from "../news.js";
import { toast } from "../notices.js";
import { client, nameOf } from "../session.js";
import { form, iconButton } from "../widgets.js";
/** @import { ChatLine, ChatRights } from "api" */
/** @import { FormValues } from "../widgets.js" */
/** @import { Table } from "./table.js" */

const MAX_CHARACTERS = 500;
const TEMPORARY_REASONS = ["banned_from_chat", "chat_paused"];

/** @param {Table} table @param {AbortSignal} signal */
export function chatBox(table, signal) {
  const log = h("div.chat-log", { role: "log", "aria-label": "Chat", tabindex: 0 });
  const field = h("input", {
    name: "text",
    placeholder: "Say something",
    "aria-label": "Message",
    autocomplete: "off",
    enterkeyhint: "send",
  });
  /** @param {FormValues} values */
  const say = async ({ text }) => {
    if (!text.trim()) return;
    if ([...text].length > MAX_CHARACTERS)
      throw new Mistake(`A message may have ${MAX_CHARACTERS} characters.`);
    await client.chat(table.game.id, text);
    if (field.value === text) field.value = "";
  };
  const entry = form(say, field, h("button.button.plain", { type: "submit" }, "Send"));
  const { chat, visibility, mode } = table.game;
  const isOpen = chat === "everyone" && visibility !== "private";
  const audience = h("span.muted", {}, isOpen ? "Spectators can read it" : "Between the players");
  const closure = h("p.muted", { hidden: true });
  const element = h(
    "section.chat.card",
    {},
    h("header", {}, h("h2", {}, "Chat"), audience),
    log,
    entry,
    closure,
  );
  const shortcut = iconButton("chat", "Go to the chat", () => element.scrollIntoView({ block: "end" }));
  shortcut.classList.add("to-chat");

  let [isInView, unread] = [false, 0];
  /** @param {number} number */
  const countUnread = (number) => {
    unread = number;
    shortcut.dataset.count = String(unread || "");
    shortcut.ariaLabel = unread ? `Go to the chat, ${unread} unread` : "Go to the chat";
  };
  const sight = new IntersectionObserver(
    (changes) => (isInView = changes[changes.length - 1].intersectionRatio > 0.9) && countUnread(0),
    { threshold: [0, 0.95] },
  );
  sight.observe(element);
  signal.addEventListener("abort", () => sight.disconnect());
  new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);

  /** @param {ChatLine} line */
  const words = ({ by, text }) => [h("bdi.speaker", {}, nameOf(table.game[by])), " ", h("bdi", {}, text)];
  /** @type {ChatLine[]} */
  let shown = [];

  const hasChat = chat !== "off" && mode !== "local" && mode !== "computer";
  /** @type {string | null} */
  let askedFor = null;
  const askIfOpen = follow(
    [],
    async () => {
      if (!hasChat || !table.seat) return;
      /** @type {ChatRights} */
      const { may_write, reason, detail } = await client.request("GET", `/v1/games/${table.game.id}/chat`);
      // The page is not told when a ban or a pause ends, so the field stays. Sending a line shows the reason.
      closure.hidden = may_write || TEMPORARY_REASONS.includes(reason ?? "");
      closure.textContent = detail ?? "";
      show();
    },
    signal,
  );

  function show() {
    if (askedFor !== table.playerId) askIfOpen();
    askedFor = table.playerId;
    const lines = (table.game.chat_lines ?? []).filter(({ text }) => text);
    entry.hidden = !table.seat || !closure.hidden;
    element.hidden = !hasChat || (!table.seat && !lines.length);
    shortcut.hidden = element.hidden || (entry.hidden && !lines.length);
    // Only what is new is added, since a screen reader reads out all that a log gains.
    if (!shown.every(({ seq }, index) => lines[index]?.seq === seq)) log.replaceChildren();
    const added = lines.slice(log.childElementCount);
    log.append(...added.map((line) => h("p", {}, words(line))));
    if (added.length) log.scrollTop = log.scrollHeight;
    shown = lines;
  }

  /** Tells the player of a new line, if the chat is out of sight. @param {ChatLine} line */
  function signalLine(line) {
    if (isInView || !line.text || table.seats.includes(line.by)) return;
    countUnread(unread + 1);
    toast(h("span.one-line", {}, words(line)));
  }

  return { element, shortcut, show, signalLine };
}
