// The organiser enters players, where they may not join by themselves.
import { openDialog } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { Mistake, explain } from "../errors.js";
import { ownGroups } from "../groups.js";
import { loadInto, nothing, withQuery } from "../lists.js";
import { client, session } from "../session.js";
import { button, form, submitButton } from "../widgets.js";
import { isSomebody } from "../words.js";
/** @import { Entrant, Leaderboard, Profile, StandingsPage, SummariesPage, TournamentsPage } from "api" */
/** @import { FormValues } from "../widgets.js" */
/** @import { LiveTournament } from "./live.js" */

const MOST_SOURCES = 3; // of the organiser's tournaments, and of their groups
const MOST_SHOWN = 30;

/** @param {string} id */
async function entrantsOf(id) {
  /** @type {StandingsPage} */
  const { standings } = await client.request("GET", `/v1/tournaments/${id}/standings?limit=500`);
  return standings.map(({ player }) => player);
}

/** @param {string} group */
async function ratedMembersOf(group) {
  /** @type {Leaderboard} */
  const { players } = await client.request(
    "GET",
    withQuery("/v1/leaderboard", { group, provisional: true, limit: 100 }),
  );
  return players;
}

async function opponents() {
  /** @type {SummariesPage} */
  const { games } = await client.request("GET", "/v1/me/games?view=summary&limit=50");
  return games.flatMap(({ white, black }) => [white, black]).filter(({ computer }) => !computer);
}

/**
 * The server lets nobody search all players by name, so the search is among those whom the organiser has met.
 * @param {string} tournamentId @returns {Promise<Entrant[]>}
 */
async function acquaintances(tournamentId) {
  /** @type {Promise<TournamentsPage>} */
  const own = client.request("GET", "/v1/tournaments?mine=true");
  const [{ tournaments }, groups] = await Promise.all([own, ownGroups()]);
  const earlier = tournaments.filter(({ id, players }) => id !== tournamentId && players > 0);
  const lists = await Promise.allSettled([
    ...earlier.slice(0, MOST_SOURCES).map(({ id }) => entrantsOf(id)),
    ...groups.slice(0, MOST_SOURCES).map(({ id }) => ratedMembersOf(id)),
    opponents(),
  ]);
  const players = lists.flatMap((list) => (list.status === "fulfilled" ? list.value : []));
  return [...new Map(players.map((player) => [player.id, player])).values()]
    .filter((seat) => seat.id !== session.player?.id && isSomebody(seat))
    .sort((one, other) => one.name.localeCompare(other.name));
}

/** @param {LiveTournament} live */
export function openEntering(live) {
  /** @type {Entrant[]} */
  let known = [];
  /** @type {Set<string>} */
  const entered = new Set();
  const [found, list, news] = [h("div"), h("ul.entrants"), h("p", { role: "status" })];
  /** @type {HTMLInputElement} */
  const field = h("input", {
    name: "who",
    autocomplete: "off",
    autocapitalize: "off",
    oninput: () => show(),
  });

  function matching() {
    const typed = field.value.trim().toLocaleLowerCase();
    return known.filter(({ id, name }) => !entered.has(id) && name.toLocaleLowerCase().includes(typed));
  }

  /** @param {Entrant} player */
  async function enter({ id, name }) {
    await live.request("PUT", `/players/${encodeURIComponent(id)}`);
    entered.add(id);
    fill(news, h("bdi", {}, name), " is entered.");
    field.value = "";
    show();
  }

  /** @param {FormValues} values */
  async function enterTyped({ who }) {
    const id = /\/player\/([^/?#\s]+)/.exec(who)?.[1] ?? encodeURIComponent(who.trim());
    if (!id) throw new Mistake("Type a name, or paste a player's link.");
    const [only, ...others] = matching();
    if (others.length) throw new Mistake("Several players fit. Choose one from the list.");
    const unknown = explain({
      not_found: "No such player. Ask them to open the tournament, and send you their link.",
    });
    /** @type {Entrant | Profile} */
    const player = only ?? (await client.request("GET", `/v1/players/${id}`).catch(unknown));
    await enter(player);
  }

  /** @param {Entrant} player */
  const row = (player) =>
    h(
      "li",
      {},
      h("bdi.name", {}, player.name),
      button("Enter", () => enter(player), { kind: "quiet", "aria-label": `Enter ${player.name}` }),
    );
  const show = () => fill(list, matching().slice(0, MOST_SHOWN).map(row));

  openDialog(
    "Enter players",
    form(
      enterTyped,
      h(
        "label.field",
        {},
        "A name, a username or a player's link",
        h("div.joining", {}, field, submitButton("Enter")),
      ),
    ),
    news,
    found,
  );
  loadInto(found, async () => {
    const [players, entrants] = await Promise.all([
      acquaintances(live.tournament.id),
      entrantsOf(live.tournament.id),
    ]);
    known = players;
    entrants.forEach(({ id }) => entered.add(id));
    const hint =
      "Players from your games, groups and earlier tournaments are listed here. Others find their link on the tournament's page.";
    return [show(), nothing(hint)];
  });
}
