import { h } from "../dom.js";
import { explain, present } from "../errors.js";
import { ownGroups } from "../groups.js";
import { followed, loadInto, moreButton, nothing, withQuery } from "../lists.js";
import { keepPlace, queryValue } from "../place.js";
import { playerPath } from "../router.js";
import { client, nameOf, session } from "../session.js";
import { checkbox, choice, column } from "../widgets.js";
import { SPEED_NAMES } from "../words.js";
/** @import { Group, Leader, Leaderboard } from "api" */
/** @import { Visit } from "../router.js" */

/**
 * The request carries the player's token, without which a closed group's members are left out.
 * @param {string} group A group's id, or "" for everybody.
 * @param {string} speed @param {boolean} provisional @param {string | null} [cursor]
 */
function fetchPage(group, speed, provisional, cursor) {
  const path = withQuery("/v1/leaderboard", { speed, provisional, group: group || null, cursor });
  /** @type {Promise<Leaderboard>} */
  const reading = client.request("GET", path);
  return reading.catch(explain({ not_found: "There is no such group, or only its members can see it." }));
}

/** @param {Visit} visit */
export async function leaderboardPage({ signal }) {
  const groups = await ownGroups();
  let group = queryValue("group") ?? "";
  const asked = queryValue("speed") ?? "";
  let speed = Object.hasOwn(SPEED_NAMES, asked) ? asked : await busiestSpeed(group);
  const results = h("section.card.stack");
  const filter = checkbox("provisional", "Include provisional ratings");
  const box = present(filter.querySelector("input"));
  box.checked = queryValue("provisional") === "true";
  let shown = new AbortController();
  const load = () => {
    shown.abort();
    const until = AbortSignal.any([signal, (shown = new AbortController()).signal]);
    return loadInto(results, () =>
      followed(["own results"], () => ranking(group, speed, box.checked), until),
    );
  };
  const show = () => {
    keepPlace({}, withQuery("", { speed, provisional: box.checked || null, group: group || null }));
    load();
  };
  const picker = choice("Speed", "speed", Object.entries(SPEED_NAMES), speed, (index) => {
    speed = Object.keys(SPEED_NAMES)[index];
    show();
  });
  box.addEventListener("change", show);
  const tools = groupPicker(groups, group, (id) => {
    group = id;
    show();
  });
  return column({ title: "Leaders", tools }, picker, filter, await load());
}

/**
 * Returns null if there is nothing to choose. A link may name a group that is not the player's own.
 * @param {Group[]} groups @param {string} selected @param {(id: string) => void} onChange
 */
function groupPicker(groups, selected, onChange) {
  const names = new Map([["", groups.some(({ closed }) => closed) ? "Everybody you can play" : "Everybody"]]);
  for (const { id, name } of groups) names.set(id, name ?? id);
  if (!names.has(selected)) names.set(selected, selected);
  if (names.size === 1) return null;
  return h(
    "select",
    { "aria-label": "Group", onchange: ({ currentTarget }) => onChange(currentTarget.value) },
    [...names].map(([value, name]) => h("option", { value, selected: value === selected }, name)),
  );
}

/** @param {string} group */
async function busiestSpeed(group) {
  const boards = await Promise.all(Object.keys(SPEED_NAMES).map((speed) => fetchPage(group, speed, true)));
  /** @param {Leaderboard} board */
  const games = ({ players }) => players.reduce((sum, player) => sum + player.games, 0);
  const busiest = boards.reduce((a, b) => (games(b) > games(a) ? b : a));
  return games(busiest) ? busiest.speed : "blitz";
}

/** @param {string} group @param {string} speed @param {boolean} withProvisional */
async function ranking(group, speed, withProvisional) {
  const body = h("tbody");
  const note = h(
    "p.muted.footnote",
    { hidden: true },
    "A rating with ? is provisional: it rests on few recent games, on very short ones, or on games against newcomers.",
  );
  /** @param {Leader} player */
  const addRow = (player) => {
    const { id, bot, rating, games, provisional } = player;
    const name = h(
      "a",
      { href: playerPath(id) },
      h("bdi", {}, nameOf(player)),
      bot && h("span.bot", {}, "Bot"),
    );
    const cells = [body.childElementCount + 1, name, games, `${Math.round(rating)}${provisional ? "?" : ""}`];
    body.append(
      h(
        id === session.player?.id ? "tr.own" : "tr",
        {},
        cells.map((cell) => h("td", {}, cell)),
      ),
    );
    if (provisional) note.hidden = false;
  };
  const more = await moreButton(
    `${group} ${speed} ${withProvisional}`,
    "Show more players",
    async (cursor) => {
      const { players, next } = await fetchPage(group, speed, withProvisional, cursor);
      players.forEach(addRow);
      return next;
    },
  );
  if (!body.hasChildNodes()) {
    return nothing(
      withProvisional
        ? "Nobody is ranked here yet. Play a rated game to be the first."
        : "Nobody has an established rating here yet. That takes a dozen rated games or more.",
    );
  }
  const head = h(
    "tr",
    {},
    ["#", "Player", "Games", "Rating"].map((label) => h("th", { scope: "col" }, label)),
  );
  return [h("table.ranking", {}, h("thead", {}, head), body), more, note];
}
