import { h } from "../dom.js";
import { present } from "../errors.js";
import { loadInto, moreButton, nothing, withQuery } from "../lists.js";
import { keepPlace, queryValue } from "../place.js";
import { playerPath } from "../router.js";
import { client, nameOf, session } from "../session.js";
import { checkbox, choice, column } from "../widgets.js";
import { SPEED_NAMES } from "../words.js";
/** @import { Leader, Leaderboard } from "api" */

/**
 * @param {string} speed @param {boolean} provisional @param {string | null} [cursor]
 * @returns {Promise<Leaderboard>}
 */
const fetchPage = (speed, provisional, cursor) =>
  client.request("GET", withQuery("/v1/leaderboard", { speed, provisional, cursor }));

export async function leaderboardPage() {
  const asked = queryValue("speed") ?? "";
  let speed = Object.hasOwn(SPEED_NAMES, asked) ? asked : await busiestSpeed();
  const results = h("section.card.stack");
  const filter = checkbox("provisional", "Include provisional ratings");
  const box = present(filter.querySelector("input"));
  box.checked = queryValue("provisional") === "true";
  const show = () => {
    keepPlace({}, withQuery("", { speed, provisional: box.checked || null }));
    loadInto(results, () => ranking(speed, box.checked));
  };
  const picker = choice("Speed", "speed", Object.entries(SPEED_NAMES), speed, (index) => {
    speed = Object.keys(SPEED_NAMES)[index];
    show();
  });
  box.addEventListener("change", show);
  return column(
    { title: "Leaders" },
    picker,
    filter,
    await loadInto(results, () => ranking(speed, box.checked)),
  );
}

async function busiestSpeed() {
  const boards = await Promise.all(Object.keys(SPEED_NAMES).map((speed) => fetchPage(speed, true)));
  /** @param {Leaderboard} board */
  const games = ({ players }) => players.reduce((sum, player) => sum + player.games, 0);
  const busiest = boards.reduce((a, b) => (games(b) > games(a) ? b : a));
  return games(busiest) ? busiest.speed : "blitz";
}

/** @param {string} speed @param {boolean} withProvisional */
async function ranking(speed, withProvisional) {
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
  const more = await moreButton(`${speed} ${withProvisional}`, "Show more players", async (cursor) => {
    const { players, next } = await fetchPage(speed, withProvisional, cursor);
    players.forEach(addRow);
    return next;
  });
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
