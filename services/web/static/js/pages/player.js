// A player's page: ratings and their history, games, and what one can do about them.
import { lineChart } from "../charts.js";
import { fill, h } from "../dom.js";
import { gameRow } from "../game-row.js";
import { loadInto, moreButton, nothing, withQuery } from "../lists.js";
import { setTitle } from "../notices.js";
import { showPage } from "../router.js";
import { blockedPlayers, confirmBlock, openReport, unblock } from "../safety.js";
import { client, ensurePlayer } from "../session.js";
import { button, choice, listCard, messageSheet } from "../widgets.js";
import { SPEED_NAMES, count, dayText } from "../words.js";
import { openChallengeForm } from "./challenge.js";

const GRAPHED_POINTS = 100;
const UTC_DAY = { day: "numeric", month: "short", timeZone: "UTC" };

export async function playerPage({ parameter }) {
  const path = `/v1/players/${parameter}`;
  const visitor = await ensurePlayer(); // the server shows players only to players
  let player;
  try {
    player = await client.request("GET", path);
  } catch (error) {
    if (error.code !== "not_found") throw error;
    return messageSheet("No such player", "Check the link. They may also have deleted their profile.");
  }
  const isOwn = player.id === visitor.id;
  const games = listCard(isOwn ? "Games" : "Public games");
  const addPage = async (cursor) => {
    const page = await client.request("GET", withQuery(`${path}/games`, { cursor, limit: 10 }));
    games.append(...page.games.map((game) => gameRow(game, player.id)));
    return page.next;
  };
  const [more, tools] = await Promise.all([
    moreButton("pages", "Show older games", addPage),
    isOwn ? null : toolsFor(player),
  ]);
  if (!games.querySelector("a")) games.append(nothing("None yet."));
  setTitle(player.name);
  return h("div.column.profile", {}, heading(player, tools), ratingsCard(player, path, isOwn), games, more);
}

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

async function toolsFor(player) {
  const isBlocked = (await blockedPlayers()).some(({ id }) => id === player.id);
  return h(
    "div.row",
    {},
    !isBlocked && button("Challenge", () => openChallengeForm(player), { kind: "primary" }),
    isBlocked
      ? button("Unblock", () => unblock(player).then(showPage))
      : button("Block", () => confirmBlock(player, showPage)),
    button("Report", () => openReport(player)),
  );
}

function ratingsCard({ ratings }, path, isOwn) {
  const speeds = Object.keys(SPEED_NAMES).filter((speed) => ratings[speed]?.games > 0);
  const card = h("section.card.stack", {}, h("h2", {}, "Ratings"));
  if (!speeds.length) return fill(card, card.firstChild, h("p.muted", {}, "No rated games yet."));
  const option = (speed) => {
    const { rating, games, provisional } = ratings[speed];
    const figure = h("strong", {}, `${Math.round(rating)}${provisional ? "?" : ""}`);
    return [speed, SPEED_NAMES[speed], figure, h("small", {}, count(games, "game"))];
  };
  const mostPlayed = speeds.reduce((a, b) => (ratings[b].games > ratings[a].games ? b : a));
  const picker = choice("Speed", "rating", speeds.map(option), mostPlayed);
  const graph = h("div.rating-graph");
  const show = (speed) => loadInto(graph, () => ratingGraph(path, speed, isOwn));
  picker.addEventListener("change", ({ target }) => show(target.value));
  show(mostPlayed);
  return fill(card, card.firstChild, picker, graph);
}

/** A player's own graph has a point for each game. Visitors are sent only a point for each day in UTC. */
async function ratingGraph(path, speed, isOwn) {
  const { ratings } = await client.request(
    "GET",
    withQuery(`${path}/ratings`, { speed, limit: GRAPHED_POINTS }),
  );
  if (!ratings.length) return nothing("This rating has no history yet.");
  const oldest = ratings.at(-1);
  const steps = [{ at: oldest.at, rating: oldest.rating - oldest.change }, ...ratings.toReversed()];
  return lineChart(
    steps.map(({ rating }, index) => [index, rating]),
    {
      label: `${SPEED_NAMES[speed]} rating: from ${steps[0].rating} to ${steps.at(-1).rating} in ${count(ratings.length, isOwn ? "game" : "day")}`,
      formatX: (index) => dayText(steps[index].at, isOwn ? undefined : UTC_DAY),
    },
  );
}
