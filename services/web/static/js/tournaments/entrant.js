// One player's games in a tournament, and what its organiser can do about them.
import { pieceImage } from "../board/view.js";
import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { loadInto, nothing, withQuery } from "../lists.js";
import { playerPath } from "../router.js";
import { button } from "../widgets.js";
import { pointsText } from "../words.js";
import {
  confirmDisqualification,
  confirmReinstatement,
  confirmRemoval,
  mayRuleOn,
  openRenaming,
  openResultForm,
} from "./rulings.js";
import { isMe, scoreChip, scoreOf } from "./tables.js";
import { isOver } from "./words.js";
/** @import { CrosstablePage, Entrant, Pairing, SheetEntry, StandingsPage } from "api" */
/** @import { LiveTournament } from "./live.js" */

const MOST_NAMES = 500; // the largest page of standings, which holds any Swiss field

/** @param {LiveTournament} live @param {Entrant} player */
export function openEntrant(live, player) {
  const content = h("div.stack");
  const dialog = openDialog(player.name, content);

  /** @param {SheetEntry} result @param {Map<number, string>} names */
  function gameRow(result, names) {
    const { round, board, opponent, color, game_id, kind } = result;
    const { tournament } = live;
    const correct = async () => {
      /** @type {Pairing} */
      const pairing = await live.request("GET", `/rounds/${round}/boards/${board}`);
      dialog.close();
      openResultForm(live, pairing);
    };
    const against = opponent
      ? (names.get(opponent) ?? `Player ${opponent}`)
      : scoreOf(result, tournament).words;
    return h(
      "li",
      {},
      tournament.system !== "arena" && h("span.place", {}, round),
      color &&
        h("span", { role: "img", "aria-label": `With ${color}` }, pieceImage(color === "white" ? "P" : "p")),
      h(game_id ? "a.name" : "span.name", { href: game_id && `/game/${game_id}` }, h("bdi", {}, against)),
      scoreChip(result, tournament),
      mayRuleOn(tournament, { black: opponent, counted: kind !== "uncounted" }) &&
      !(result.points === null && isMe(player)) &&
        button("Change", correct, { kind: "quiet", "aria-label": `Change the result against ${against}` }),
    );
  }

  loadInto(content, async () => {
    /** @type {[Promise<CrosstablePage>, Promise<StandingsPage>]} */
    const reads = [
      live.request("GET", withQuery("/crosstable", { player: player.id, limit: 1 })),
      live.request("GET", `/standings?limit=${MOST_NAMES}`),
    ];
    const [own, all] = await Promise.all(reads);
    const row = own.standings.find((found) => found.player.id === player.id);
    if (!row) return nothing("This player has left the tournament.");
    const names = new Map(all.standings.map(({ number, player }) => [number, player.name]));
    const { tournament } = live;
    /** @param {string} label @param {(live: LiveTournament, player: Entrant) => unknown} open */
    const ruling = (label, open) =>
      button(label, () => {
        dialog.close();
        open(live, player);
      });
    return [
      tournament.round > 0 && h("p.muted", {}, `Place ${row.rank} · Points: ${pointsText(row.points)}`),
      row.results.length > 0 &&
        h(
          "ol.games-of-one",
          {},
          row.results.map((result) => gameRow(result, names)),
        ),
      h(
        "div.foot",
        {},
        h(
          "div.row",
          {},
          h("a.button.plain", { href: playerPath(player.id) }, "Their page"),
          tournament.organising && [
            ruling("Rename", openRenaming),
            row.state === "disqualified"
              ? ruling("Reinstate", confirmReinstatement)
              : tournament.status !== "created" && ruling("Disqualify", confirmDisqualification),
            !isOver(tournament) && row.state !== "removed" && ruling("Remove", confirmRemoval),
          ],
        ),
      ),
    ];
  });
}
