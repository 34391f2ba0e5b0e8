import { h, redraw } from "../dom.js";
import { errorWords } from "../errors.js";
import { timeFigures } from "../game/time-figures.js";
import { nothing } from "../lists.js";
import { outcomeWords } from "../outcomes.js";
import { queryValue } from "../place.js";
import { button, listCard, messageSheet } from "../widgets.js";
import { capital, clockText, moveName, settingsWords } from "../words.js";
import { rule } from "./acts.js";
import { WAIT_S, readIfAny, repeat, request } from "./api.js";
import { chatRow } from "./chat.js";
import { addTime } from "./game-acts.js";
import { resultTag } from "./games.js";
import { byWhom, card, copyableId, facts, gamePath, table, timeText, view, written } from "./parts.js";
import { Replay } from "./replay.js";
/** @import { Game, TimeAccount, TurnTime } from "api" */
/** @import { Visit } from "../router.js" */

const PAUSE_MS = 500; // between two long polls

/** @param {Visit} visit */
export async function gamePage({ parameter: id, signal }) {
  /** @type {Game | null} */
  const found = await readIfAny("GET games/{id}", id);
  if (!found) return messageSheet("No such game", "No game has this id, or it is no longer kept.");
  let game = found;
  const replay = new Replay(game, signal);
  const [byline, about, chat, stale] = [
    h("div.byline"),
    h("div"),
    h("div"),
    h("p.problem", { hidden: true }),
  ];
  const times = timesCard();
  const moreTime = button("Add time", () => addTime(game));

  function show() {
    moreTime.hidden = !game.clock || game.status !== "active";
    replay.show(game);
    redraw(byline, standing(game), () => [copyableId(game.id), resultTag(game), standing(game)]);
    redraw(about, [game.finished_at, game.rematch_game, game.ruling], () => aboutGame(game));
    redraw(chat, game.chat_lines, () => chatLines(game));
    return times.show(game);
  }

  await show();
  if (Number(queryValue("ply"))) replay.view(Number(queryValue("ply")));
  repeat(PAUSE_MS, signal, async () => {
    if (document.hidden) return;
    try {
      const query = { since: game.cursor, wait: stale.hidden ? WAIT_S : 0 };
      await request("GET /v1/games/{id}/events", { ids: [id], query, signal });
      game = await request("GET games/{id}", { ids: [id] });
      stale.hidden = true;
      await show();
    } catch (error) {
      stale.textContent = `This is the game as it last was. ${errorWords(error)}`;
      stale.hidden = false;
    }
  });
  return view(
    {
      title: `${game.white.name} – ${game.black.name}`,
      heading: [written(game.white.name), " – ", written(game.black.name)],
      below: byline,
      actions: [moreTime, button("Rule", () => rule(() => game), { kind: "primary", symbol: "scales" })],
    },
    stale,
    h(
      "div.case",
      {},
      replay.element,
      h("div.stack", {}, listCard("Chat", chat), times.element, card("About", about)),
    ),
  );
}

/** @param {Game} game */
const standing = (game) => (game.outcome ? outcomeWords(game).join(". ") : `${capital(game.turn)} to move`);

/** @param {Game} game */
function chatLines(game) {
  if (!game.chat_lines.length) return nothing("Nothing is written here.");
  return game.chat_lines.map((line) => chatRow(game.id, line, written(game[line.by].name)));
}

/** @param {Game} game */
function aboutGame(game) {
  /** @param {string} id */
  const link = (id) => h("a.link", { href: gamePath(id) }, id);
  const { tournament, metadata, ruling } = game;
  return facts([
    ["Mode", capital(game.mode)],
    ["Settings", settingsWords(game).join(" · ")],
    tournament && ["Tournament", `${tournament.id}, round ${tournament.round}, board ${tournament.board}`],
    ["Began", timeText(game.created_at)],
    game.finished_at !== null && ["Ended", timeText(game.finished_at)],
    ruling && ["Ruled", [byWhom(ruling.moderator), ruling.note && [": ", written(ruling.note)]]],
    game.rematch_of !== null && ["Rematch of", link(game.rematch_of)],
    game.rematch_game !== null && ["Rematch", link(game.rematch_game)],
    metadata && ["Metadata", h("code", {}, JSON.stringify(metadata))],
  ]);
}

/** The card reads the game's time account again only when the game has a new event. */
function timesCard() {
  const [summary, rows] = [
    h("div.stack"),
    h("div.scroller", { tabindex: 0, role: "group", "aria-label": "Each move" }),
  ];
  const details = h("details", {}, h("summary", {}, "Move by move, in seconds"), rows);
  /** @type {number | null} */
  let shownSeq = null;

  /** @param {Game} game */
  async function show(game) {
    if (game.seq === shownSeq) return;
    try {
      /** @type {TimeAccount} */
      const account = await request("GET /v1/games/{id}/times", { ids: [game.id] });
      shownSeq = game.seq;
      redraw(summary, account, () =>
        game.clock ? timeFigures(game, account) : nothing("This game has no clock."),
      );
      redraw(rows, account, () => turnTable(game, account));
      details.hidden = !account.moves.length && !account.last_turn;
    } catch (error) {
      redraw(summary, errorWords(error), () => nothing(errorWords(error)));
      details.hidden = true;
    }
  }

  return { element: card("Time account", summary, details), show };
}

/** @param {Game} game @param {TimeAccount} account */
function turnTable(game, { moves, flag, last_turn }) {
  /** @param {number} ms */
  const seconds = (ms) => (ms ? (ms / 1000).toFixed(3) : "–");
  /** @param {string | undefined} name @param {TurnTime} turn */
  const row = (name, { charged_ms, credits, added_ms, left_ms }) => [
    name,
    ...[charged_ms, credits.lag_ms, credits.server_ms, credits.outage_ms, added_ms].map(seconds),
    clockText(left_ms),
  ];
  const rows = moves.filter(({ ply }) => ply <= game.ply).map((turn) => row(moveName(game, turn.ply), turn));
  if (last_turn) rows.push(row(`${capital(last_turn.color)}'s ${flag ? "flag" : "last turn"}`, last_turn));
  return table(["Move", "Charged", "Lag", "Server", "Outage", "Added", "Left"], rows);
}
