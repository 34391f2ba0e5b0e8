// What waits for this player: as cards that stay in view on every page, and as a list behind the bell.
import { openDialog } from "./dialogs.js";
import { byId, h, redraw } from "./dom.js";
import { icon } from "./icons.js";
import { inbox, isIncoming, isMyTurn, isPressing, isShown, opponentIn } from "./inbox.js";
import { nothing } from "./lists.js";
import { toast } from "./notices.js";
import { answerChallenge, challengeEnding } from "./pages/challenge.js";
import { client } from "./session.js";
import { playSound } from "./sound.js";
import { button, iconButton } from "./widgets.js";
import { isInDays, settingsWords } from "./words.js";
/** @import { Challenge, GameSummary, Room, Seat } from "api" */
/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * @typedef {object} Call One thing that waits for the player.
 * @property {string} key
 * @property {string} href
 * @property {IconName} symbol
 * @property {() => Child} title
 * @property {string} detail
 * @property {() => Child} [answers] Builds the buttons of the call's card.
 */

const MOST_CARDS = 2;
/** @param {Seat | null} seat */
const named = (seat) => h("bdi", {}, seat?.name ?? "Anybody");

/** @param {GameSummary} game @returns {Call} */
const gameCall = (game) => ({
  key: game.id,
  href: `/game/${game.id}`,
  symbol: "friends",
  title: () => ["Your game with ", named(opponentIn(game))],
  detail: game.ply < 2 ? "It has started" : isMyTurn(game) ? "It is your move" : "It is going on",
  answers: () => h("a.button.primary", { href: `/game/${game.id}` }, "Go to the board"),
});

/** @param {Challenge} challenge @returns {Call} */
const challengeCall = (challenge) => ({
  key: `challenge ${challenge.id}`,
  href: `/challenge/${challenge.id}`,
  symbol: "friends",
  title: () =>
    isIncoming(challenge)
      ? [named(challenge.challenger), " challenges you"]
      : ["You challenged ", named(challenge.opponent)],
  detail: settingsWords(challenge.settings).join(" · "),
  answers: isIncoming(challenge)
    ? () => [
        button("Accept", () => answerChallenge(challenge, "accept"), { kind: "primary" }),
        button("Decline", () => answerChallenge(challenge, "decline")),
      ]
    : undefined,
});

/** @param {Room} room @returns {Call} */
const roomCall = (room) => ({
  key: room.code,
  href: `/join/${room.code}`,
  symbol: "link",
  title: () => `Your room ${room.code} is open`,
  detail: settingsWords(room.settings).join(" · "),
});

export const invitations = () => [...inbox.challenges.map(challengeCall), ...inbox.rooms.map(roomCall)];
/** @param {Call[]} calls */
export const factsOf = (calls) => calls.map(({ key, detail }) => [key, detail]);

/** @param {Call} call */
const wordsOf = ({ title, detail }) => [h("strong", {}, title()), h("span.muted", {}, detail)];

/** @param {Call} call */
export const callRow = (call) =>
  h(
    "a.list-row.call-row",
    { href: call.href },
    h("span.badge", {}, icon(call.symbol)),
    h("span.words", {}, wordsOf(call)),
    icon("next"),
  );

/** Starts showing what waits, and returns the bell. */
export function startCalls() {
  const cards = byId("calls");
  const list = h("div.waiting-list");
  const bell = iconButton("bell", "Waiting for you", () => openDialog("Waiting for you", list));
  const [dismissed, heard] = [new Set(), new Set()];
  // These games have started since the page was loaded, and have not been opened.
  const unseen = new Set();

  /** @param {Call} call */
  const card = (call) =>
    h(
      "div.call",
      {},
      h("a.words", { href: call.href }, wordsOf(call)),
      h("div.answers", {}, call.answers?.()),
      iconButton("close", "Hide this", () => {
        dismissed.add(call.key);
        show();
      }),
    );

  function show() {
    inbox.games.filter(isShown).forEach(({ id }) => unseen.delete(id));
    const elsewhere = inbox.games.filter((game) => !isShown(game));
    const games = elsewhere.filter((game) => isPressing(game) || unseen.has(game.id));
    const slow = elsewhere.filter(
      (game) => isInDays(game.time_control) && isMyTurn(game) && !games.includes(game),
    );
    const all = [...games, ...slow].map(gameCall).concat(invitations());
    // A challenge keeps for a day, so it does not break in on a player whose clock is running.
    const isBusy = inbox.games.some((game) => isShown(game) && isPressing(game));
    const urgent = [
      ...games.map(gameCall),
      ...(isBusy ? [] : inbox.challenges.filter(isIncoming).map(challengeCall)),
    ]
      .filter(({ key, href }) => !dismissed.has(key) && href !== location.pathname)
      .slice(0, MOST_CARDS);
    redraw(cards, factsOf(urgent), () => urgent.map(card));
    redraw(list, factsOf(all), () => (all.length ? all.map(callRow) : nothing("Nothing waits for you.")));
    bell.hidden = !all.length;
    bell.dataset.count = String(all.length);
  }

  inbox.addEventListener("change", show);
  client.addEventListener("game_started", ({ detail: { game } }) => {
    if (game.mode === "local" || game.mode === "computer") return;
    unseen.add(game.id);
    playSound("notice");
    show();
  });
  client.addEventListener("challenge", ({ detail: { challenge } }) => {
    // Every new socket is told of the pending challenges again.
    if (challenge.status === "pending" && isIncoming(challenge) && !heard.has(challenge.id))
      playSound("notice");
    heard.add(challenge.id);
    if (
      challenge.status === "declined" &&
      !isIncoming(challenge) &&
      !location.pathname.endsWith(challenge.id)
    )
      toast(challengeEnding(challenge).join(". "));
  });
  show();
  return bell;
}
