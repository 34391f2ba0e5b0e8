import { client } from "../session.js";
/** @import { Career, Levels } from "api" */
/** @import { Table } from "./table.js" */

/**
 * Says what a settled career game has unlocked, or returns null if it has unlocked nothing.
 * @param {Table} table
 */
export async function careerNews({ game, seat }) {
  if (!game.career || !seat || game.outcome?.winner !== seat) return null;
  /** @type {[Promise<Career>, Promise<Levels>]} */
  const answers = [client.request("GET", "/v1/me/career"), client.request("GET", "/v1/levels")];
  const [{ unlocked }, { levels }] = await Promise.all(answers);
  const next = levels.find(({ level }) => level - 1 === game.level);
  if (!next) return "You have beaten every level";
  return next.level === unlocked ? `Level ${next.level}, ${next.name}, is unlocked` : null;
}
