import { codeOf } from "../errors.js";
import { comment } from "../game/commentary.js";
import { gameScreen } from "../game/screen.js";
import { Table } from "../game/table.js";
import { showError, toast } from "../notices.js";
import { keepPlace, keptPlace } from "../place.js";
import { openGame, showPage } from "../router.js";
import { client, session } from "../session.js";
import { messageSheet } from "../widgets.js";
/** @import { ArbiterError } from "/arbiter.js" */
/** @import { Game, GameEvent, Synced } from "api" */
/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../router.js" */

// Safari limits how often a history entry may be changed, and a held arrow key would pass that.
const KEEP_AFTER_MS = 100;

/** @param {Visit} visit @returns {Promise<Child>} */
export function gamePage({ parameter: gameId, signal }) {
  return new Promise((resolve, reject) => {
    /** @type {ReturnType<typeof gameScreen> | null} */
    let screen = null;
    let keeping = 0;
    const onChange = () => {
      if (signal.aborted) return;
      if (table.flipped !== Boolean(keptPlace().flipped)) keepPlace({ flipped: table.flipped });
      // A live game always opens at its latest position.
      const ply = !table.active && table.shownPly < table.game.ply ? table.shownPly : null;
      clearTimeout(keeping);
      if (ply !== (keptPlace().ply ?? null))
        keeping = setTimeout(() => signal.aborted || keepPlace({ ply }), KEEP_AFTER_MS);
      screen?.show();
    };
    const table = new Table(client, { onChange, onError: showError });
    table.flipped = Boolean(keptPlace().flipped);
    const takeSeat = () => {
      table.playerId = session.player?.id ?? null;
      screen?.show();
    };
    takeSeat();
    session.addEventListener("change", takeSeat, { signal });
    client.addEventListener("offline", () => table.loseTouch(), { signal });

    /** The rematch may be private though this game is not, so a spectator checks first. @param {string} id */
    const followRematch = async (id) => {
      try {
        if (!table.seat) await client.request("GET", `/v1/games/${id}`, undefined, { signal });
        openGame(id);
      } catch (error) {
        if (codeOf(error) === "not_found") toast("The players have begun a private rematch.");
        else if (!signal.aborted) showError(error);
      }
    };
    /** @param {Game} game @param {GameEvent | Synced} event */
    const onEvent = (game, event) => {
      table.update(game, event);
      if (!screen && game.outcome) table.view(keptPlace().ply ?? Infinity);
      if (!screen) resolve((screen = gameScreen(table, signal)).element);
      if (event.type === "chat") screen.chat.signalLine(event);
      const isOwnRefusal = event.type === "command_refused" && table.seats.includes(event.by);
      if (isOwnRefusal && event.command === "draw") table.dropUnplayed();
      comment(event, table);
      if (game.rematch_game && table.before && !table.before.rematch_game) followRematch(game.rematch_game);
    };
    /** @param {ArbiterError} error */
    const onError = (error) => {
      if (screen && session.expiry)
        session.addEventListener("change", () => session.expiry || showPage(), { signal });
      else if (screen && error.code === "not_found") {
        keepPlace({ wasWatched: true });
        showPage();
      } else if (screen) showError(error);
      else if (error.code === "not_found") resolve(missingGame());
      else reject(error);
    };
    session.addEventListener("change", () => session.expiry && reject(session.expiry), { signal });
    signal.addEventListener("abort", client.watch(gameId, onEvent, onError));
  });
}

/** A change of groups can hide a game while it is watched, and then the link is not at fault. */
const missingGame = () =>
  keptPlace().wasWatched
    ? messageSheet("You can no longer watch this game", "It is now hidden from you, or has been removed.")
    : messageSheet("No such game", "Check the link. The game may also be private, or have been removed.");
