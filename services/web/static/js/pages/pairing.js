// The home page's tiles that look for a random opponent.
import { oncePerDoubleClick } from "../clicks.js";
import { h, redraw } from "../dom.js";
import { codeOf, errorWords, present } from "../errors.js";
import { inbox, isPressing } from "../inbox.js";
import { announce, showError, toast } from "../notices.js";
import { openGame } from "../router.js";
import { unsentPrivacy } from "../privacy.js";
import { client, ensurePlayer } from "../session.js";
import { button, checkbox } from "../widgets.js";
import { timeControlLabel, timeControlWords } from "../words.js";
/** @import { ArbiterEventMap } from "/arbiter.js" */

/** @param {string[]} pools @param {AbortSignal} signal */
export function pairingCard(pools, signal) {
  const rated = checkbox("rated", "Rated");
  const waiting = h("div.seeking");
  const ratedBox = present(rated.querySelector("input"));
  /** @param {string} pool */
  const tile = (pool) =>
    h(
      "button.pool",
      {
        type: "button",
        value: pool,
        onclick: oncePerDoubleClick(() => choose(pool === sought ? null : pool)),
      },
      h("strong", {}, timeControlLabel(pool)),
      h("span", {}, timeControlWords(pool)),
    );
  const tiles = pools.map(tile);
  /** @type {string | null} */
  let sought = null;
  // The states "asking" and "cancelling" last until the server has answered.
  let state = "idle";
  let request = 0;
  /** @type {string[]} */
  let gamesBefore = [];
  /** Why the player must wait. It stays on the card, since a toast is too brief for it. @type {string | null} */
  let coolDown = null;

  function show(next = state) {
    state = next;
    tiles.forEach((element) => (element.ariaPressed = String(element.value === sought)));
    const text = {
      asking: "Asking the server…",
      seeking: client.online ? "Looking for an opponent…" : "Reconnecting, to go on looking…",
      cancelling: "Cancelling… Until the server hears of it, you may still be paired.",
    }[state];
    redraw(waiting, text ?? coolDown, () =>
      text
        ? [
            h("span.spinner"),
            h("span", {}, text),
            sought && button("Cancel", () => choose(null), { kind: "quiet" }),
          ]
        : coolDown
          ? h("p.problem", { role: "alert" }, coolDown)
          : h("span.muted", {}, "Pick a clock, and meet whoever picks the same."),
    );
  }

  function stop() {
    sought = null;
    show("idle");
  }

  /** @param {string | null} pool */
  async function choose(pool) {
    const own = ++request;
    [sought, coolDown] = [pool, null];
    gamesBefore = inbox.games.map(({ id }) => id);
    show(pool ? "asking" : "cancelling");
    if (pool) waiting.scrollIntoView({ block: "nearest" });
    try {
      if (pool) await ensurePlayer();
      if (own !== request) return;
      if (pool) await client.seek({ time_control: pool, rated: ratedBox.checked, ...unsentPrivacy() });
      else if (client.token) await client.cancelSeek();
      if (own !== request) return;
      show(sought ? "seeking" : "idle");
      if (sought) announce("Looking for an opponent");
    } catch (error) {
      if (codeOf(error) === "cooling_down") coolDown = errorWords(error);
      else showError(error);
      if (own === request) stop();
    }
  }

  // A match may beat a cancellation, and then the opponent is waiting all the same.
  /** @param {ArbiterEventMap["game_started"]} event */
  const onStart = ({ detail: { game } }) => {
    if (game.mode !== "random" || state === "idle") return;
    const notice = gamesBefore.includes(game.id)
      ? "You still have this game going. Finish it, and then look for another."
      : sought
        ? undefined
        : "You were paired before the cancellation arrived.";
    stop();
    openGame(game.id, { notice });
  };
  const onEnd = () => {
    stop();
    toast(
      inbox.games.some((game) => isPressing(game) && !gamesBefore.includes(game.id))
        ? "The search has stopped, since another game of yours has begun."
        : "The search has stopped here. It may have been changed or cancelled in another tab.",
    );
  };
  client.addEventListener("game_started", onStart, { signal });
  client.addEventListener("seek_ended", onEnd, { signal });
  client.addEventListener("online", () => show(), { signal });
  client.addEventListener("offline", () => show(), { signal });
  rated.addEventListener("change", () => sought && choose(sought));
  signal.addEventListener("abort", () => sought && choose(null));
  show();
  return h(
    "section.pairing.card",
    {},
    h("header", {}, h("h2", {}, "Random opponent"), rated),
    h("div.pools", {}, tiles),
    waiting,
  );
}
