// The public tournaments, and the visitor's own.
import { h } from "../dom.js";
import { present } from "../errors.js";
import { mayOrganise } from "../groups.js";
import { icon } from "../icons.js";
import { followed, moreButton, nothing, withQuery } from "../lists.js";
import { hearOfList } from "../server-news.js";
import { client, currentPlayer } from "../session.js";
import { column, listCard } from "../widgets.js";
import { dayText } from "../words.js";
import { fieldText, formatWords, isOver, momentText, roundText, tournamentPath } from "./words.js";
/** @import { System, Tournament, TournamentsPage } from "api" */
/** @import { IconName } from "../icons.js" */
/** @import { Visit } from "../router.js" */

const PAGE_SIZE = 10;
/** @type {Record<System, IconName>} */
const SYMBOLS = { swiss: "trophy", round_robin: "grid", knockout: "flag", arena: "bolt" };

/** @param {Tournament} tournament */
function standingOf(tournament) {
  const { status, system, round, starts_at, finished_at, held } = tournament;
  if (status === "cancelled") return "Cancelled";
  if (status === "finished") return `Ended ${dayText(present(finished_at))}`;
  if (status === "created") return starts_at && !held ? momentText(starts_at) : "Open";
  return system === "arena" || !round ? "In play" : roundText(tournament, round);
}

/** @param {Tournament} tournament */
const row = (tournament) =>
  h(
    isOver(tournament) ? "a.list-row.ended" : "a.list-row",
    { href: tournamentPath(tournament) },
    h("span.badge", {}, icon(SYMBOLS[tournament.system])),
    h(
      "span.words",
      {},
      h("strong", {}, h("bdi", {}, tournament.name)),
      h("span.muted", {}, formatWords(tournament).slice(0, 3).join(" · ")),
    ),
    h(
      "span.standing",
      {},
      h(isOver(tournament) ? "span" : "strong.gain", {}, standingOf(tournament)),
      h("span.muted", {}, fieldText(tournament)),
    ),
  );

/**
 * Returns a card of the tournaments that fit `query` and `isWanted`, or null if there are none.
 * @param {string} title @param {Record<string, string | boolean>} query
 * @param {(tournament: Tournament) => unknown} isWanted
 */
async function section(title, query, isWanted) {
  const rows = h("div");
  const more = await moreButton(title, "Show more", async (cursor) => {
    const path = withQuery("/v1/tournaments", { ...query, limit: PAGE_SIZE, cursor });
    /** @type {TournamentsPage} */
    const { tournaments, next } = await client.request("GET", path);
    rows.append(...tournaments.filter(isWanted).map(row));
    return next;
  });
  return rows.childElementCount || !more.hidden ? listCard(title, rows, more) : null;
}

/** @param {boolean} hasPlayer @param {boolean} mayCreate */
async function allSections(hasPlayer, mayCreate) {
  /** @type {Set<string>} */
  const own = new Set();
  const yours = hasPlayer && (await section("Yours", { mine: true }, ({ id }) => own.add(id)));
  /** @param {Tournament} tournament */
  const isOthers = ({ id, visibility }) => visibility === "public" && !own.has(id);
  const sections = await Promise.all([
    yours,
    section("In play", { status: "running" }, isOthers),
    section("Coming up", { status: "created" }, isOthers),
    section("Finished", { status: "finished" }, isOthers),
  ]);
  const empty = nothing(
    "No tournament yet.",
    mayCreate && " Make one for your club or class: players need only its link.",
  );
  return sections.some(Boolean) ? sections : listCard(null, empty);
}

/** @param {Visit} visit */
export async function tournamentsPage({ signal }) {
  hearOfList("tournaments", signal);
  const [player, mayCreate] = await Promise.all([currentPlayer(), mayOrganise()]);
  const tools = mayCreate && h("a.button.primary", { href: "/tournaments/new" }, "Create");
  const sections = await followed(["tournaments"], () => allSections(player !== null, mayCreate), signal);
  const element = column({ title: "Tournaments", tools }, sections);
  element.classList.add("tournaments");
  return element;
}
