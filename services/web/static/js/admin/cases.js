// The players whose games are worth a look, and one such case.
import { h } from "../dom.js";
import { nothing } from "../lists.js";
import { button, listCard, messageSheet } from "../widgets.js";
import { count } from "../words.js";
import { ban, close, voidGames } from "./acts.js";
import { banOf, readIfAny } from "./api.js";
import { figuresOf, heaviestGames } from "./fair-play.js";
import { gameRow } from "./games.js";
import { banWords, card, closing, openOrClosed, playerLink, timeMark, view, written } from "./parts.js";
/** @import { Case, Game } from "api" */
/** @import { Visit } from "../router.js" */

const KINDS = { engine: "Engine use", boosting: "Boosting", sandbagging: "Sandbagging" };

/** @param {Case} matter */
function summary({ kind, game_ids, figures }) {
  if (figures) return `z is ${figures.z?.toFixed(1)} over ${count(figures.games, "game")}`;
  return `${kind === "boosting" ? "Gained" : "Lost"} points in ${game_ids.length} rated games of up to ten moves`;
}

export const casesPage = () => openOrClosed("Cases", "cases", caseRow);

/** @param {Case} matter */
export const caseRow = (matter) =>
  h(
    "a.list-row",
    { href: `/admin/cases/${matter.id}` },
    h(
      "span.words",
      {},
      h("strong", {}, written(matter.player_name ?? matter.player)),
      h("span.muted", {}, summary(matter), " · ", timeMark(matter.created_at)),
    ),
    h("ul.tags", {}, h(matter.status === "open" ? "li.alarm" : "li.plain", {}, KINDS[matter.kind])),
  );

/** @param {Visit} visit */
export async function casePage({ parameter: id }) {
  /** @type {Case | null} */
  const matter = await readIfAny("GET cases/{id}", id);
  if (!matter) return messageSheet("No such case", "It may have gone with its player's account.");
  const who = { id: matter.player, name: matter.player_name };
  /** @type {Promise<Game | null>[]} */
  const reading = matter.game_ids.map((gameId) => readIfAny("GET games/{id}", gameId));
  const [standing, ...found] = await Promise.all([banOf(who.id), ...reading]);
  const games = found.filter((game) => game !== null);
  return view(
    {
      title: `${KINDS[matter.kind]}?`,
      below: h("div.byline", {}, playerLink(who.id, who.name), timeMark(matter.created_at)),
      actions: [
        who.name !== null && button("Void games", () => voidGames(who), { kind: "danger" }),
        button("Ban", () => ban(who), { kind: "danger" }),
        matter.status === "open" && button("Close", () => close(matter, "case"), { kind: "primary" }),
      ],
    },
    standing && h("p.problem", {}, h("strong", {}, banWords(standing))),
    who.name === null &&
      h("p", {}, "They have deleted their account. To repay their opponents, open each game and void it."),
    closing(matter),
    h(
      "div.halves",
      {},
      h(
        "div.stack",
        {},
        card("Why", matter.figures ? figuresOf(matter.figures) : h("p", {}, `${summary(matter)}.`)),
        matter.figures && listCard("What weighs most", heaviestGames(matter.figures)),
      ),
      listCard("The games", games.length ? games.map(gameRow) : nothing("They are no longer kept.")),
    ),
  );
}
