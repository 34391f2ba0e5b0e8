// Tells a player, wherever they are, that an organiser has set the result of one of their games.
import { h } from "../dom.js";
import { toast } from "../notices.js";
import { router } from "../router.js";
import { client, session } from "../session.js";
import { rulingText } from "./board-words.js";
/** @import { Pairing, ResultSet } from "api" */

export function startRulingNews() {
  /** The boards that the player has yet to hear of, by game. @type {Map<string, Pairing>} */
  const untold = new Map();

  function tell() {
    untold.delete(location.pathname); // A game's own page says how it counts.
    // A notice could cover a board or a clock, so it waits until the player has left them.
    if (!untold.size || /^\/(game\/|puzzle)/.test(location.pathname)) return;
    toast([...untold.values()].map(sentence));
    untold.clear();
  }

  /** @param {ResultSet} news */
  async function hear({ tournament_id, round, board }) {
    const path = `/v1/tournaments/${tournament_id}/rounds/${round}/boards/${board}`;
    /** @type {Pairing} */
    const pairing = await client.request("GET", path);
    untold.set(pairing.game_id ? `/game/${pairing.game_id}` : path, pairing);
    tell();
  }

  // If the board cannot be read, the standings still have the result.
  client.addEventListener("result_set", ({ detail }) => hear(detail).catch(() => {}));
  router.addEventListener("change", tell);
}

/** @param {Pairing} pairing */
function sentence(pairing) {
  const { white, black } = pairing;
  const [color, opponent] = white.id === session.player?.id ? ["White", black] : ["Black", white];
  return [
    `The organiser set your game with ${color} against `,
    h("bdi", {}, opponent?.name),
    ` to ${rulingText(pairing)}. `,
  ];
}
