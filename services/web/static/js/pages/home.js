import { START_FEN, readFen } from "../board/position.js";
import { diagram } from "../board/view.js";
import { callRow, factsOf, invitations } from "../calls.js";
import { fill, h, redraw } from "../dom.js";
import { CLOSED_TO_GUESTS } from "../errors.js";
import { gameRow } from "../game-row.js";
import { icon } from "../icons.js";
import { inbox, isMyTurn, refreshInbox } from "../inbox.js";
import { follow } from "../news.js";
import { navigate, openGame } from "../router.js";
import { client, currentPlayer, requestAsPlayer, session } from "../session.js";
import { clockField, colorField, readSettings, rulesFields } from "../settings-form.js";
import { openDialog } from "../dialogs.js";
import { form, formFoot, submitButton } from "../widgets.js";
import { pairingCard } from "./pairing.js";
import { puzzleTask } from "./puzzle.js";
import { enterCode } from "./room.js";
/** @import { Color, Game, Pools, Puzzle, Room } from "api" */
/** @import { Attributes } from "../dom.js" */
/** @import { IconName } from "../icons.js" */
/** @import { Visit } from "../router.js" */
/** @import { FormValues } from "../widgets.js" */

const MOST_LIVE_GAMES = 3;

/** @param {Visit} visit */
export async function homePage({ signal }) {
  /** @type {Promise<Pools>} */
  const reading = client.request("GET", "/v1/pools");
  const [{ pools, guests }] = await Promise.all([
    reading,
    // The home page works without a player. If the player cannot be read, "My games" shows the error.
    currentPlayer().then(refreshInbox, () => {}),
  ]);
  if (!guests && !client.token) {
    const closed = h(
      "section.card.stack",
      {},
      h("h2", {}, "Sign in first"),
      h("p.muted", {}, CLOSED_TO_GUESTS),
    );
    return h(
      "div.home",
      {},
      h("header", {}, h("h1", {}, "Play chess")),
      h("div.stack", {}, closed),
      puzzleCard(signal),
    );
  }
  const ways = h(
    "section.ways.card",
    {},
    way(
      "button",
      { type: "button", onclick: inviteFriend },
      "friends",
      "Play a friend",
      "Send a link or a code",
    ),
    way("a", { href: "/computer" }, "computer", "Play the computer", "Free play or the career ladder"),
    way(
      "button",
      { type: "button", onclick: startLocalGame },
      "device",
      "Two players, one device",
      "Take turns on this screen",
    ),
  );
  return h(
    "div.home",
    {},
    h("header", {}, h("h1", {}, "Play chess"), h("p.muted", {}, "Choose a game to begin.")),
    h("div.stack", {}, goingOn(signal), pairingCard(pools, signal), ways, codeCard()),
    puzzleCard(signal),
  );
}

/**
 * @param {"a" | "button"} tag @param {Attributes} attributes @param {IconName} symbol @param {string} title
 * @param {string} text
 */
function way(tag, attributes, symbol, title, text) {
  const words = h("span.words", {}, h("strong", {}, title), h("span.muted", {}, text));
  return h(`${tag}.list-row`, attributes, h("span.badge", {}, icon(symbol)), words, icon("next"));
}

/**
 * Games in which it is the player's turn come first, and then open rooms and challenges.
 * @param {AbortSignal} signal
 */
function goingOn(signal) {
  const card = h("section.live.list.card");
  const show = () => {
    const games = inbox.games
      .toSorted((a, b) => Number(isMyTurn(b)) - Number(isMyTurn(a)))
      .slice(0, MOST_LIVE_GAMES);
    // Incoming challenges float as cards instead, since a new row would push the tiles from under a finger.
    const open = invitations()
      .filter(({ answers }) => !answers)
      .slice(0, MOST_LIVE_GAMES);
    card.hidden = !session.player || games.length + open.length === 0;
    if (card.hidden) return;
    redraw(card, [games.map(({ id, seq }) => [id, seq]), factsOf(open), inbox.games.length], () => [
      h("h2", {}, games.length ? "Carry on playing" : "Waiting to start"),
      games.map((game) => gameRow(game, session.player?.id)),
      open.map(callRow),
      inbox.games.length > games.length &&
        h("a.list-row.link", { href: "/games" }, `All ${inbox.games.length} games in progress`),
    ]);
  };
  inbox.addEventListener("change", show, { signal });
  show();
  return card;
}

function inviteFriend() {
  /** @param {FormValues} values */
  const create = async (values) => {
    /** @type {Room} */
    const room = await requestAsPlayer("POST", "/v1/rooms", readSettings(values));
    navigate(`/join/${room.code}`);
  };
  openDialog(
    "Play a friend",
    form(
      create,
      clockField("10+0", { days: true }),
      colorField(),
      rulesFields({ mayBeRated: true }),
      formFoot("Create the room"),
    ),
  );
}

function startLocalGame() {
  /** @param {FormValues} values */
  const start = async (values) => {
    /** @type {Game} */
    const game = await requestAsPlayer("POST", "/v1/games", { mode: "local", ...readSettings(values) });
    openGame(game.id);
  };
  openDialog(
    "Two players, one device",
    form(start, clockField("none"), rulesFields(), formFoot("Start the game")),
  );
}

/**
 * Returns the code of a room or a tournament in `text`. People paste the whole link as often as they type the code.
 * @param {string} text
 */
export function roomCodeIn(text) {
  const path = text.trim().replace(/[?#].*/, "");
  return encodeURIComponent(path.split("/").findLast(Boolean) ?? "-");
}

function codeCard() {
  /** @param {FormValues} values */
  const join = ({ code }) => enterCode(roomCodeIn(code));
  const field = h("input", {
    id: "code",
    name: "code",
    required: true,
    placeholder: "Code or link",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  return h(
    "section.have-code.card",
    {},
    form(join, h("label", { for: "code" }, "Have a code?"), field, submitButton("Join")),
  );
}

/** @param {AbortSignal} signal */
function puzzleCard(signal) {
  const card = h("a.daily.card", { href: "/puzzle" });
  /** @param {string} fen @param {Color} orientation @param {string} task */
  const show = (fen, orientation, task) =>
    fill(
      card,
      diagram(readFen(fen), "Today's position", { orientation }),
      h(
        "span.list-row",
        {},
        h("span.words", {}, h("strong", {}, "Daily puzzle"), h("span.muted", {}, task)),
        icon("next"),
      ),
    );
  let isLoaded = false;
  async function load() {
    try {
      /** @type {Puzzle} */
      const puzzle = await client.request("GET", "/v1/puzzles/daily");
      isLoaded = true;
      show(
        puzzle.fen,
        puzzle.turn,
        puzzle.solved ? "Solved. A new one comes at midnight UTC" : puzzleTask(puzzle),
      );
    } catch (error) {
      if (!isLoaded) show(START_FEN, "white", "Not ready just now");
      throw error;
    }
  }
  follow([], load, signal)();
  return show("8/8/8/8/8/8/8/8", "white", "Setting up the pieces…");
}
