import { START_FEN, readFen } from "../board/position.js";
import { diagram } from "../board/view.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { navigate, openGame } from "../router.js";
import { client, ensurePlayer, requestAsPlayer } from "../session.js";
import { clockField, colorField, readSettings, rulesFields } from "../settings-form.js";
import { openDialog } from "../dialogs.js";
import { form, submitButton } from "../widgets.js";
import { gameRow } from "./history.js";
import { pairingCard } from "./pairing.js";
import { puzzleTask } from "./puzzle.js";
import { joinRoom } from "./room.js";

export async function homePage({ signal }) {
  const [{ pools }, live] = await Promise.all([client.request("GET", "/v1/pools"), liveGames()]);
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
    h("header", {}, h("h1", {}, "Play chess"), h("p.muted", {}, "No sign-up. Choose a game and you are in.")),
    h("div.stack", {}, live, pairingCard(pools, signal), ways, codeCard()),
    puzzleCard(),
  );
}

function way(tag, attributes, symbol, title, text) {
  const words = h("span.words", {}, h("strong", {}, title), h("span.muted", {}, text));
  return h(`${tag}.list-row`, attributes, h("span.badge", {}, icon(symbol)), words, icon("next"));
}

async function liveGames() {
  if (!client.token) return null;
  try {
    const [{ games }, player] = await Promise.all([
      client.request("GET", "/v1/me/games?status=active"),
      ensurePlayer(),
    ]);
    const rows = games.slice(0, 3).map((game) => gameRow(game, player.id));
    return rows.length > 0 && h("section.live.card", {}, h("h2", {}, "Carry on playing"), rows);
  } catch {
    return null; // "My games" lists them too, and says what is wrong
  }
}

function inviteFriend() {
  const create = async (values) =>
    navigate(`/join/${(await requestAsPlayer("POST", "/v1/rooms", readSettings(values))).code}`);
  openDialog(
    "Play a friend",
    form(
      create,
      clockField("10+0"),
      colorField(),
      rulesFields({ mayBeRated: true }),
      submitButton("Create the room"),
    ),
  );
}

function startLocalGame() {
  const start = async (values) =>
    openGame((await requestAsPlayer("POST", "/v1/games", { mode: "local", ...readSettings(values) })).id);
  openDialog(
    "Two players, one device",
    form(start, clockField("none"), rulesFields(), submitButton("Start the game")),
  );
}

function codeCard() {
  // People paste the whole link as often as they type the code.
  const join = ({ code }) =>
    joinRoom(
      encodeURIComponent(
        code
          .trim()
          .replace(/[?#].*/, "")
          .split("/")
          .findLast(Boolean) ?? "-",
      ),
    );
  const field = h("input", {
    id: "code",
    name: "code",
    required: true,
    placeholder: "Room code",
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

function puzzleCard() {
  const card = h("a.daily.card", { href: "/puzzle" });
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
  client.request("GET", "/v1/puzzles/daily").then(
    (puzzle) => show(puzzle.fen, puzzle.turn, puzzleTask(puzzle)),
    () => show(START_FEN, "white", "Not ready just now"),
  );
  return show("8/8/8/8/8/8/8/8", "white", "Setting up the pieces…");
}
