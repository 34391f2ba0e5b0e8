import { h } from "../dom.js";
import { nothing } from "../lists.js";
import { button, listCard, messageSheet } from "../widgets.js";
import { capital, isSomebody } from "../words.js";
import { ban, liftBan } from "./acts.js";
import { banOf, isAdmin, readPlayer } from "./api.js";
import { caseRow } from "./cases.js";
import { chatRow } from "./chat.js";
import { fairPlayOf } from "./fair-play.js";
import { gameRow } from "./games.js";
import { addToGroup, removeMember } from "./group-acts.js";
import { banWords, byWhom, card, copyableId, gamePath, groupPath, pagedList } from "./parts.js";
import { table, timeText, view, written } from "./parts.js";
import { openAccountMenu } from "./player-acts.js";
import { playerTags } from "./players.js";
import { reportRow } from "./reports.js";
/** @import { AdminPlayer, Said } from "api" */
/** @import { Visit } from "../router.js" */

/**
 * An id without an account has this view too, since a ban or a report can outlive the account.
 * @param {Visit} visit
 */
export async function playerPage({ parameter, signal }) {
  const id = decodeURIComponent(parameter);
  if (!isSomebody({ id }) && !(await readPlayer(id)))
    return messageSheet("Nobody", "This name stands for every deleted player, so there is nobody to act on.");
  const query = { player: id, limit: 10 };
  /** @param {Said} line */
  const saidRow = (line) =>
    chatRow(line.game_id, line, h("a.link", { href: gamePath(line.game_id) }, `Game ${line.game_id}`));
  const [player, standing, reports, cases, games, chat] = await Promise.all([
    readPlayer(id),
    banOf(id),
    pagedList(
      "reports",
      query,
      (report) => reportRow(report, { offersBan: false }),
      "Nobody has reported them.",
    ),
    pagedList("cases", query, caseRow, "There is no case about them."),
    pagedList("games", query, gameRow, "No games."),
    pagedList("chat", query, saidRow, "They have written nothing."),
  ]);
  const who = { id, name: player?.name };
  return view(
    {
      title: player?.name ?? "No such account",
      below: h(
        "div.byline",
        {},
        copyableId(id),
        player && [playerTags(player), `Joined ${timeText(player.created_at)}`],
      ),
      actions: [
        player?.groups && button("Add to a group", () => addToGroup(who)),
        player && isAdmin() && button("Account", () => openAccountMenu(player)),
        standing && button("Lift the ban", () => liftBan(who)),
        button(standing ? "Change the ban" : "Ban", () => ban(who), {
          kind: "danger",
          symbol: "block",
        }),
      ],
    },
    standing &&
      h(
        "p.problem",
        {},
        h("strong", {}, banWords(standing)),
        [", ", byWhom(standing.moderator)],
        standing.reason && [": ", written(standing.reason)],
      ),
    h(
      "div.halves",
      {},
      h(
        "div.stack",
        {},
        listCard("Reports about them", reports),
        listCard("Cases", cases),
        player && card("Fair play", await fairPlayOf(who, signal)),
        listCard("What they wrote", chat),
      ),
      h(
        "div.stack",
        {},
        // The server tells a moderator of neither groups nor metadata.
        player?.groups && listCard("Groups", groupRows(player, player.groups)),
        player?.metadata && card("Metadata", h("pre", {}, JSON.stringify(player.metadata, null, 2))),
        player && card("Ratings", ratings(player)),
        listCard("Games", games),
      ),
    ),
  );
}

/** @param {AdminPlayer} player @param {string[]} groupIds */
function groupRows(player, groupIds) {
  if (!groupIds.length) return nothing("They are in no group.");
  return groupIds.map((id) =>
    h(
      "div.list-row",
      {},
      h("div.words", {}, h("strong", {}, h("a.link", { href: groupPath(id) }, written(id)))),
      button("Remove", () => removeMember(id, player)),
    ),
  );
}

/** @param {AdminPlayer} player */
function ratings(player) {
  const rows = Object.entries(player.ratings).map(([category, { rating, deviation, games, provisional }]) => [
    capital(category),
    `${rating}${provisional ? "?" : ""}`,
    deviation,
    games,
  ]);
  return table(["Speed", "Rating", "RD", "Games"], rows);
}
