// A player's screening beside the figures of honest players, and their conduct.
import { fill, h } from "../dom.js";
import { loadInto, withQuery } from "../lists.js";
import { CAUTION, basisWords, rarityWords, verdictWords } from "../screening-words.js";
import { button } from "../widgets.js";
import { count } from "../words.js";
import { voidGames } from "./acts.js";
import { WAIT_S, request } from "./api.js";
import { facts, gamePath, table, timeText } from "./parts.js";
/** @import { Conduct, FairPlay, Figures, Signal } from "api" */
/** @import { Child } from "../dom.js" */
/** @import { Named } from "./parts.js" */

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;
/** @type {Record<Signal["name"], [label: string, text: (value: number) => string]>} */
const SIGNALS = {
  top_moves: ["The engine's first choice", percent],
  hard_top_moves: ["The same, where it is hard to find", percent],
  mean_loss: ["Winning chances lost a move", (value) => value.toFixed(3)],
  time_variation: ["Variation in move times", (value) => value.toFixed(2)],
};

/** @param {Figures} figures */
export function figuresOf(figures) {
  const rows = figures.signals.map(({ name, value, honest }) => {
    const [label, text] = SIGNALS[name];
    return [label, text(value), honest === null ? "–" : text(honest)];
  });
  const peers =
    figures.rating === null
      ? "strong players, since their own rating is not established"
      : `players rated ${figures.rating}`;
  return h(
    "div.screening",
    {},
    h(
      "p",
      {},
      h("strong", {}, `${verdictWords(figures)}. `),
      `${basisWords(figures)}. ${rarityWords(figures)}`,
    ),
    rows.length > 0 && table(["", "This player", "Honest"], rows),
    figures.z !== null &&
      h("p.muted", {}, `"Honest" is what ${peers} would average in the same positions. ${CAUTION}`),
  );
}

/** Links to the games that add most to z, and in each to the moves that do. @param {Figures} figures */
export const heaviestGames = ({ heaviest_games }) =>
  heaviest_games.map(({ game_id, moves, top_moves, heaviest_moves }) =>
    h(
      "div.list-row.report",
      {},
      h(
        "p",
        {},
        h("a.link", { href: gamePath(game_id) }, `Game ${game_id}`),
        h("span.muted", {}, ` ${top_moves} of ${count(moves, "move")} were the engine's first choice`),
      ),
      h(
        "div.deeds",
        {},
        heaviest_moves.map(({ ply, san }) =>
          h(
            "a.button.plain",
            { href: withQuery(gamePath(game_id), { ply }) },
            `${Math.ceil(ply / 2)}${ply % 2 ? "." : "…"} ${san}`,
          ),
        ),
      ),
    ),
  );

/** @param {Conduct} conduct */
const conductOf = (conduct) =>
  facts([
    conduct.games_with_strangers > 0 && [
      `Last ${count(conduct.games_with_strangers, "game")} with strangers`,
      `${conduct.aborted} aborted, ${conduct.left} left, ${conduct.stalled} stalled`,
    ],
    conduct.rated_games > 0 && [
      `Last ${count(conduct.rated_games, "rated game")}`,
      `${conduct.short_wins} won and ${conduct.short_losses} lost within ten moves`,
    ],
    conduct.cooling_until !== null && ["May seek again", timeText(conduct.cooling_until)],
  ]);

/** Shows a player's conduct and screening, and follows one that is pending. @param {Named} player @param {AbortSignal} signal */
export function fairPlayOf(player, signal) {
  const element = h("div.screening");
  const ids = [player.id];

  /** @param {FairPlay} found @returns {Child} */
  function content(found) {
    if (found.status === "pending" && !signal.aborted) follow();
    const screen = async () => fill(element, content(await request("POST players/{id}/fair-play", { ids })));
    return [
      conductOf(found.conduct),
      found.screened_at !== null && [
        h("p.muted", {}, `Screened ${timeText(found.screened_at)}`),
        figuresOf(found),
      ],
      found.status === "exempt" && h("p.muted", {}, "Bots are not screened."),
      found.status === "pending" && h("p", { role: "status" }, "Screening their last games…"),
      h(
        "div.deeds",
        {},
        (found.status === "none" || found.status === "done") && button("Screen for engine use", screen),
        button("Void games", () => voidGames(player), { kind: "danger" }),
      ),
    ];
  }

  const load = () =>
    loadInto(element, async () => content(await request("GET players/{id}/fair-play", { ids })));
  const follow = () =>
    request("GET players/{id}/fair-play", { ids, query: { wait: WAIT_S } }).then(
      (found) => fill(element, content(/** @type {FairPlay} */ (found))),
      load,
    );
  return load();
}
