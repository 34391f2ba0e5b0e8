import { fill, h } from "../dom.js";
import { setTitle, showError } from "../notices.js";
import { client, session } from "../session.js";
import { choice } from "../widgets.js";
import { SPEED_NAMES } from "../words.js";

export async function leaderboardPage() {
  setTitle("Leaders");
  const results = h("section.card");
  const picker = choice("Speed", "speed", Object.entries(SPEED_NAMES), "blitz");

  async function load(speed) {
    const { players } = await client.request("GET", `/v1/leaderboard?speed=${speed}`);
    if (picker.querySelector(":checked").value !== speed) return;
    fill(
      results,
      players.length
        ? ranking(players)
        : h("p.muted.nothing", {}, "Nobody is ranked here yet. Play a rated game to be the first."),
    );
  }

  picker.addEventListener("change", ({ target }) => load(target.value).catch(showError));
  await load("blitz");
  return h("div.column", {}, h("header", {}, h("h1", {}, "Leaders")), picker, results);
}

function ranking(players) {
  const row = ({ id, name, rating, games }, index) =>
    h(
      id === session.player?.id ? "tr.own" : "tr",
      {},
      [index + 1, h("bdi", {}, name), games, Math.round(rating)].map((cell) => h("td", {}, cell)),
    );
  const head = h(
    "tr",
    {},
    ["#", "Player", "Games", "Rating"].map((label) => h("th", { scope: "col" }, label)),
  );
  return h("table.ranking", {}, h("thead", {}, head), h("tbody", {}, players.map(row)));
}
