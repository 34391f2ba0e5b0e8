// What waits for this player: as cards that stay in view on every page, and as a list behind the bell.
import { openDialog } from "./dialogs.js";
import { byId, h, redraw } from "./dom.js";
import { icon } from "./icons.js";
import {
  colorIn,
  inbox,
  isIncoming,
  isMyTurn,
  isPressing,
  isShown,
  markSeen,
  offerIn,
  opponentIn,
  pairings,
} from "./inbox.js";
import { nothing } from "./lists.js";
import { toast } from "./notices.js";
import { outcomeWords } from "./outcomes.js";
import { answerChallenge, challengeEnding } from "./pages/challenge.js";
import { client } from "./session.js";
import { playSound } from "./sound.js";
import { button, iconButton } from "./widgets.js";
import { addedTimeWords, settingsWords } from "./words.js";
/** @import { Challenge, Game, GameEvent, GameSummary, Room, Seat } from "api" */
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
 * @property {() => void} [onHide]
 */

const MOST_CARDS = 2;
/** @param {GameSummary} game */
const isAgainstPerson = ({ mode }) => mode !== "local" && mode !== "computer";
/** @param {Seat | null} seat */
const named = (seat) => h("bdi", {}, seat?.name ?? "Anybody");

/** @param {GameSummary} game */
function gameDetail(game) {
  if (offerIn(game)) return `They offer ${offerIn(game)}`;
  if (game.outcome) return outcomeWords(game, [colorIn(game)], pairings.get(game.id)).join(". ");
  return game.ply < 2 ? "It has started" : isMyTurn(game) ? "It is your move" : "It is going on";
}

/** A hidden card comes back for an offer or a new result, since those change its key. @param {GameSummary} game @returns {Call} */
const gameCall = (game) => ({
  key: [game.id, offerIn(game), game.outcome?.result].join(" "),
  href: `/game/${game.id}`,
  symbol: "friends",
  title: () => ["Your game with ", named(opponentIn(game))],
  detail: gameDetail(game),
  answers: () =>
    h("a.button.primary", { href: `/game/${game.id}` }, game.outcome ? "See it" : "Go to the board"),
  onHide: () => markSeen(game.id),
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
        call.onHide?.();
        show();
      }),
    );

  function show() {
    inbox.games.filter(isShown).forEach(({ id }) => unseen.delete(id));
    const elsewhere = inbox.games.filter((game) => !isShown(game));
    const games = elsewhere.filter((game) => isPressing(game) || unseen.has(game.id));
    const offers = elsewhere.filter((game) => offerIn(game) && !games.includes(game));
    const ended = inbox.ended.filter((game) => !isShown(game));
    const slow = elsewhere.filter(
      (game) => isAgainstPerson(game) && isMyTurn(game) && ![...games, ...offers].includes(game),
    );
    const all = [...games, ...offers, ...ended, ...slow].map(gameCall).concat(invitations());
    for (const key of dismissed) if (!all.some((call) => call.key === key)) dismissed.delete(key);
    // While the player's clock runs, challenges, offers and results go only to the bell.
    const isBusy = inbox.games.some((game) => isShown(game) && isPressing(game));
    const canWait = [
      ...inbox.challenges.filter(isIncoming).map(challengeCall),
      ...[...offers, ...ended].map(gameCall),
    ];
    const urgent = [...games.map(gameCall), ...(isBusy ? [] : canWait)]
      .filter(({ key, href }) => !dismissed.has(key) && href !== location.pathname)
      .slice(0, MOST_CARDS);
    redraw(cards, factsOf(urgent), () => urgent.map(card));
    redraw(list, factsOf(all), () => (all.length ? all.map(callRow) : nothing("Nothing waits for you.")));
    bell.hidden = !all.length;
    bell.dataset.count = String(all.length);
  }

  inbox.addEventListener("change", show);
  client.addEventListener("game_started", ({ detail: { game } }) => {
    if (!isAgainstPerson(game)) return;
    unseen.add(game.id);
    playSound("notice");
    show();
  });
  inbox.addEventListener("event", (news) => {
    const { game, event } = /** @type {CustomEvent<{ game: Game, event: GameEvent }>} */ (news).detail;
    if (event.type === "clock" && event.added && !isShown(game))
      toast(
        addedTimeWords(event.added, [colorIn(game)]),
        " That is in your game with ",
        named(opponentIn(game)),
        ".",
      );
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
