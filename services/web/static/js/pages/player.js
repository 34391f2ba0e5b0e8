// A player's page: ratings and their history, games, and what one can do about them.
import { lineChart } from "../charts.js";
import { fill, h } from "../dom.js";
import { codeOf } from "../errors.js";
import { gameRow } from "../game-row.js";
import { ownGroups } from "../groups.js";
import { icon } from "../icons.js";
import { followed, loadInto, moreButton, nothing, withQuery } from "../lists.js";
import { setTitle } from "../notices.js";
import { blockedPlayers, confirmBlock, openReport, unblock } from "../safety.js";
import { client, ensurePlayer } from "../session.js";
import { button, choice, listCard, messageSheet } from "../widgets.js";
import { SPEED_NAMES, count, dayText } from "../words.js";
import { openChallengeForm } from "./challenge.js";
/** @import { Group, Profile, RatingCategory, RatingsPage, SummariesPage } from "api" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../router.js" */

const GRAPHED_POINTS = 100;
/** @type {Intl.DateTimeFormatOptions} */
const UTC_DAY = { day: "numeric", month: "short", timeZone: "UTC" };

/** @param {Visit} visit */
export async function playerPage({ parameter, signal }) {
  const visitor = await ensurePlayer(); // the server shows players only to players
  const isOwn = decodeURIComponent(parameter) === visitor.id;
  return followed(
    ["own results", isOwn ? "own games" : "blocks"],
    () => profileOf(`/v1/players/${parameter}`, visitor.id),
    signal,
  );
}

/** @param {string} path @param {string} visitorId */
async function profileOf(path, visitorId) {
  /** @type {Profile} */
  let player;
  try {
    player = await client.request("GET", path);
  } catch (error) {
    if (codeOf(error) !== "not_found") throw error;
    return messageSheet("No such player", "Check the link. They may also have deleted their profile.");
  }
  const isOwn = player.id === visitorId;
  const games = listCard(isOwn ? "Games" : "Public games");
  /** @param {string | null} cursor */
  const addPage = async (cursor) => {
    /** @type {SummariesPage} */
    const page = await client.request("GET", withQuery(`${path}/games`, { cursor, limit: 10 }));
    games.append(...page.games.map((game) => gameRow(game, player.id)));
    return page.next;
  };
  const [more, tools, groups] = await Promise.all([
    moreButton("pages", "Show older games", addPage),
    isOwn ? null : toolsFor(player),
    isOwn ? ownGroups() : [],
  ]);
  if (!games.querySelector("a")) games.append(nothing("None yet."));
  setTitle(player.name);
  return h(
    "div.column.profile",
    {},
    heading(player, tools),
    ratingsCard(player, path, isOwn),
    groups.length > 0 && listCard("Your groups", groups.map(groupRow)),
    games,
    more,
  );
}

/** @param {Group} group */
const groupRow = ({ id, name }) =>
  h(
    "a.list-row",
    { href: withQuery("/leaderboard", { group: id }) },
    h("span.badge", {}, icon("friends")),
    h("span.words", {}, h("strong", {}, h("bdi", {}, name ?? id)), h("span.muted", {}, "Leaderboard")),
    icon("next"),
  );

/** @param {Profile} player @param {Child} tools */
function heading({ name, bot, guest, online, created_at }, tools) {
  const since = created_at && `since ${dayText(created_at, { month: "long", year: "numeric" })}`;
  const kind = bot ? "Bot" : guest ? "Guest" : "Player";
  const presence = h(online ? "span.presence.online" : "span.presence", {}, online ? "Online" : "Offline");
  return h(
    "header",
    {},
    h(
      "div",
      {},
      h("h1", {}, h("bdi", {}, name)),
      h("p.muted", {}, presence, ` · ${[kind, since].filter(Boolean).join(" ")}`),
    ),
    tools,
  );
}

/** @param {Profile} player */
async function toolsFor(player) {
  const isBlocked = (await blockedPlayers()).some(({ id }) => id === player.id);
  return h(
    "div.row",
    {},
    !isBlocked && button("Challenge", () => openChallengeForm(player), { kind: "primary" }),
    isBlocked ? button("Unblock", () => unblock(player)) : button("Block", () => confirmBlock(player)),
    button("Report", () => openReport(player)),
  );
}

/** @param {Profile} player @param {string} path @param {boolean} isOwn */
function ratingsCard({ ratings }, path, isOwn) {
  const speeds = /** @type {RatingCategory[]} */ (Object.keys(SPEED_NAMES));
  const played = speeds
    .flatMap((speed) => (ratings[speed] ? { speed, ...ratings[speed] } : []))
    .filter(({ games }) => games > 0);
  const card = h("section.card.stack", {}, h("h2", {}, "Ratings"));
  if (!played.length) return fill(card, card.firstChild, h("p.muted", {}, "No rated games yet."));
  const options = played.map(({ speed, rating, games, provisional }) => {
    const figure = h("strong", {}, `${Math.round(rating)}${provisional ? "?" : ""}`);
    return [speed, SPEED_NAMES[speed], figure, h("small", {}, count(games, "game"))];
  });
  const mostPlayed = played.reduce((a, b) => (b.games > a.games ? b : a)).speed;
  const graph = h("div.rating-graph");
  /** @param {RatingCategory} speed */
  const show = (speed) => loadInto(graph, () => ratingGraph(path, speed, isOwn));
  const picker = choice("Speed", "rating", options, mostPlayed, (index) => show(played[index].speed));
  show(mostPlayed);
  return fill(card, card.firstChild, picker, graph);
}

/**
 * A player's own graph has a point for each game. Visitors are sent only a point for each day in UTC.
 * @param {string} path @param {RatingCategory} speed @param {boolean} isOwn
 */
async function ratingGraph(path, speed, isOwn) {
  /** @type {RatingsPage} */
  const { ratings } = await client.request(
    "GET",
    withQuery(`${path}/ratings`, { speed, limit: GRAPHED_POINTS }),
  );
  const oldest = ratings.at(-1);
  if (!oldest) return nothing("This rating has no history yet.");
  const steps = [{ at: oldest.at, rating: oldest.rating - oldest.change }, ...ratings.toReversed()];
  return lineChart(
    steps.map(({ rating }, index) => [index, rating]),
    {
      label: `${SPEED_NAMES[speed]} rating: from ${steps[0].rating} to ${ratings[0].rating} in ${count(ratings.length, isOwn ? "game" : "day")}`,
      formatX: (index) => dayText(steps[index].at, isOwn ? undefined : UTC_DAY),
    },
  );
}
