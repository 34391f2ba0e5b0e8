// Tells a player, wherever they are, that an organiser has set the result of one of their games.
import { h } from "../dom.js";
import { inbox } from "../inbox.js";
import { toast } from "../notices.js";
import { rulingText } from "../outcomes.js";
import { client, session } from "../session.js";
/** @import { Pairing, ResultSet } from "api" */

export function startRulingNews() {
  /** @param {ResultSet} news */
  async function hear({ tournament_id, round, board }) {
    const path = `/v1/tournaments/${tournament_id}/rounds/${round}/boards/${board}`;
    /** @type {Pairing} */
    const pairing = await client.request("GET", path);
    // A finished game has a card, or says on its own page how it counts.
    if (!pairing.game_id || inbox.games.some(({ id }) => id === pairing.game_id)) toast(sentence(pairing));
  }

  // If the board cannot be read, the standings still have the result.
  client.addEventListener("result_set", ({ detail }) => hear(detail).catch(() => {}));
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
