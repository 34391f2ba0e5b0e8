// A game in a list, as one of its players sees it.
import { opposite, readFen } from "./board/position.js";
import { diagram } from "./board/view.js";
import { h } from "./dom.js";
import { offerIn } from "./inbox.js";
import { outcomeLabel, outcomeWords } from "./outcomes.js";
import { remainingMs } from "/arbiter.js";
import { client, session } from "./session.js";
import { count, dayText, durationText, isInDays, settingsWords } from "./words.js";
/** @import { Color, GameSummary, Pairing } from "api" */

/** @param {GameSummary} game @param {string | undefined} playerId @param {Pairing | null} [pairing] */
export function gameRow(game, playerId, pairing = null) {
  const color = game.white.id === playerId ? "white" : "black";
  const isOwn = playerId === session.player?.id;
  const title = game.mode === "local" ? "On one device" : ["vs ", h("bdi", {}, game[opposite(color)].name)];
  const [kind, label] = game.outcome ? outcomeLabel(game, color, pairing) : standing(game, color, isOwn);
  const details = settingsWords(game).join(" · ");
  const progress = game.outcome
    ? outcomeWords(game, isOwn && game.mode !== "local" ? [color] : [], pairing)[1]
    : isOwn && offerIn(game)
      ? `They offer ${offerIn(game)}`
      : `${count(Math.ceil(game.ply / 2), "move")} so far`;
  const when =
    isInDays(game.time_control) && game.clock?.running
      ? `${durationText(remainingMs(game.clock, game.turn, client.now()))} left`
      : dayText(game.created_at);
  return h(
    "a.list-row.game-row",
    { href: `/game/${game.id}` },
    diagram(readFen(game.fen), `As ${color}`, { orientation: color }),
    h("span.words", {}, h("strong", {}, title), h("span.muted", {}, details), h("span.muted", {}, progress)),
    h("span.standing", {}, h(`strong.${kind}`, {}, label), h("span.muted", {}, when)),
  );
}

/** @param {GameSummary} game @param {Color} color @param {boolean} isOwn */
function standing(game, color, isOwn) {
  if (!isOwn) return ["gain", "Live"];
  return game.mode === "local" || game.turn === color ? ["gain", "Your move"] : ["even", "Their move"];
}
