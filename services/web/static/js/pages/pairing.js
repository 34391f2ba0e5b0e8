// The home page's tiles that look for a random opponent.
import { fill, h } from "../dom.js";
import { announce, showError } from "../notices.js";
import { openGame } from "../router.js";
import { client, ensurePlayer } from "../session.js";
import { button, checkbox } from "../widgets.js";
import { timeControlWords } from "../words.js";

export function pairingCard(pools, signal) {
  const rated = checkbox("rated", "Rated");
  const waiting = h("div.seeking");
  const tile = (pool) =>
    h(
      "button.pool",
      { type: "button", value: pool, onclick: () => choose(pool === sought ? null : pool) },
      h("strong", {}, pool),
      h("span", {}, timeControlWords(pool)),
    );
  const tiles = pools.map(tile);
  let sought = null;

  function show(pool) {
    sought = pool;
    tiles.forEach((element) => (element.ariaPressed = element.value === pool));
    const cancel = button("Cancel", () => choose(null), { kind: "quiet" });
    fill(
      waiting,
      pool
        ? [h("span.spinner"), h("span", {}, "Looking for an opponent…"), cancel]
        : h("span.muted", {}, "Pick a clock, and meet whoever picks the same."),
    );
  }

  async function choose(pool) {
    show(pool);
    try {
      if (!pool) return client.token && (await client.cancelSeek());
      announce("Looking for an opponent");
      await ensurePlayer();
      return sought === pool && (await client.seek({ time_control: pool, rated: rated.control.checked }));
    } catch (error) {
      if (sought === pool) show(null);
      return showError(error);
    }
  }

  // A match may beat a cancellation, and then the opponent is waiting all the same.
  const onStart = ({ detail: { game } }) => {
    if (game.mode !== "random") return;
    sought = null;
    openGame(game.id);
  };
  client.addEventListener("game_started", onStart, { signal });
  rated.addEventListener("change", () => sought && choose(sought));
  signal.addEventListener("abort", () => sought && choose(null));
  show(null);
  return h(
    "section.pairing.card",
    {},
    h("header", {}, h("h2", {}, "Random opponent"), rated),
    h("div.pools", {}, tiles),
    waiting,
  );
}
