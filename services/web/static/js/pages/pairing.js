// The home page's tiles that look for a random opponent.
import { oncePerDoubleClick } from "../clicks.js";
import { h, redraw } from "../dom.js";
import { inbox } from "../inbox.js";
import { announce, showError, toast } from "../notices.js";
import { openGame } from "../router.js";
import { unsentPrivacy } from "../privacy.js";
import { client, ensurePlayer } from "../session.js";
import { button, checkbox } from "../widgets.js";
import { timeControlLabel, timeControlWords } from "../words.js";

export function pairingCard(pools, signal) {
  const rated = checkbox("rated", "Rated");
  const waiting = h("div.seeking");
  const onclick = oncePerDoubleClick(({ currentTarget: { value } }) =>
    choose(value === sought ? null : value),
  );
  const tile = (pool) =>
    h(
      "button.pool",
      { type: "button", value: pool, onclick },
      h("strong", {}, timeControlLabel(pool)),
      h("span", {}, timeControlWords(pool)),
    );
  const tiles = pools.map(tile);
  let sought = null;
  let state = "idle"; // "asking" and "cancelling" last until the server has answered
  let request = 0;
  let gamesBefore = [];

  function show(next = state) {
    state = next;
    tiles.forEach((element) => (element.ariaPressed = element.value === sought));
    const text = {
      asking: "Asking the server…",
      seeking: client.online ? "Looking for an opponent…" : "Reconnecting, to go on looking…",
      cancelling: "Cancelling… Until the server hears of it, you may still be paired.",
    }[state];
    redraw(waiting, text ?? null, () =>
      text
        ? [
            h("span.spinner"),
            h("span", {}, text),
            sought && button("Cancel", () => choose(null), { kind: "quiet" }),
          ]
        : h("span.muted", {}, "Pick a clock, and meet whoever picks the same."),
    );
  }

  function stop() {
    sought = null;
    show("idle");
  }

  async function choose(pool) {
    const own = ++request;
    sought = pool;
    gamesBefore = inbox.games.map(({ id }) => id);
    show(pool ? "asking" : "cancelling");
    if (pool) waiting.scrollIntoView({ block: "nearest" });
    try {
      if (pool) await ensurePlayer();
      if (own !== request) return;
      if (pool) await client.seek({ time_control: pool, rated: rated.control.checked, ...unsentPrivacy() });
      else if (client.token) await client.cancelSeek();
      if (own !== request) return;
      show(sought ? "seeking" : "idle");
      if (sought) announce("Looking for an opponent");
    } catch (error) {
      if (own === request) stop();
      showError(error);
    }
  }

  // A match may beat a cancellation, and then the opponent is waiting all the same.
  const onStart = ({ detail: { game } }) => {
    if (game.mode !== "random" || state === "idle") return;
    const notice = gamesBefore.includes(game.id)
      ? "You still have this game going. Finish it, and then look for another."
      : !sought && "You were paired before the cancellation arrived.";
    stop();
    openGame(game.id, { notice });
  };
  const onEnd = () => {
    stop();
    toast("The search has stopped here. It may have been changed or cancelled in another tab.");
  };
  const listeners = { game_started: onStart, seek_ended: onEnd, online: () => show(), offline: () => show() };
  for (const [type, listener] of Object.entries(listeners))
    client.addEventListener(type, listener, { signal });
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
