// Whether the opponent is there to see a game that has just begun, or an offer of a rematch.
import { opposite } from "../board/position.js";
import { follow } from "../news.js";
import { client } from "../session.js";
import { isSomebody } from "../words.js";
/** @import { Profile } from "api" */
/** @import { Table } from "./table.js" */

// The server counts a player as online for 10 s after they have left, so the page asks once more after that.
const STILL_ONLINE_MS = 11_000;

/**
 * Returns a function that gives a warning if the opponent was offline at the game's start or at an offer of a
 * rematch, and otherwise null.
 * @param {Table} table @param {AbortSignal} signal
 */
export function followAbsence(table, signal) {
  let [askedFor, isOffline, secondLook] = ["", false, 0];
  const opponent = () => (table.seats.length === 1 ? table.game[opposite(table.seats[0])] : null);
  function awaited() {
    const [{ mode, ply, rematch_offer, turn }, [own]] = [table.game, table.seats];
    if (!isSomebody(opponent())) return "";
    if (!table.active) return rematch_offer === own ? "rematch" : "";
    return mode === "friend" && (ply === 0 || (ply === 1 && turn === opposite(own))) ? "start" : "";
  }
  async function ask() {
    if (!awaited()) return;
    /** @type {Profile} */
    const { online } = await client.request("GET", `/v1/players/${encodeURIComponent(opponent()?.id ?? "")}`);
    isOffline = !online;
  }
  const refresh = follow([], ask, signal);
  return () => {
    const facts = `${awaited()} ${table.game.seq}`;
    if (facts !== askedFor) {
      refresh();
      clearTimeout(secondLook);
      secondLook = setTimeout(refresh, STILL_ONLINE_MS);
    }
    askedFor = facts;
    if (!isOffline || !awaited()) return null;
    return `Your opponent was offline when ${table.active ? "the game began" : "you made the offer"}`;
  };
}
