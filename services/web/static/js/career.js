// Starts career games, and says what a win has unlocked.
import { inbox, refreshInbox } from "./inbox.js";
import { unsentPrivacy } from "./privacy.js";
import { openGame } from "./router.js";
import { client, requestAsPlayer } from "./session.js";
/** @import { Career, Game, Levels } from "api" */

/** @typedef {{ words: string | null, nextLevel: number | null }} CareerNews */

/** @param {object} settings */
export async function playComputer(settings) {
  /** @type {Game} */
  const game = await requestAsPlayer("POST", "/v1/games", {
    mode: "computer",
    ...unsentPrivacy(),
    ...settings,
  });
  openGame(game.id);
}

/** A player has one career game at a time, and another tab may have begun one. @param {number} level */
export async function playCareer(level) {
  await refreshInbox();
  const game = inbox.games.find(({ career }) => career);
  if (game) openGame(game.id, { notice: "Finish this career game first." });
  else await playComputer({ level, career: true });
}

/** Says what a win at this level has led to. @param {number} level @returns {Promise<CareerNews>} */
export async function careerNews(level) {
  /** @type {[Promise<Career>, Promise<Levels>]} */
  const answers = [client.request("GET", "/v1/me/career"), client.request("GET", "/v1/levels")];
  const [{ unlocked, beaten }, { levels }] = await Promise.all(answers);
  const above = levels.filter((one) => one.level > level && one.level <= unlocked);
  const nextLevel = above.at(0)?.level ?? null;
  if (levels.every((one) => beaten.includes(one.level)))
    return { words: "You have beaten every level", nextLevel };
  if (!above.length || above.some((one) => beaten.includes(one.level))) return { words: null, nextLevel };
  const words =
    above.length === 1
      ? `Level ${above[0].level}, ${above[0].name}, is unlocked`
      : `Levels ${above.map((one) => one.level).join(" and ")} are unlocked`;
  return { words, nextLevel };
}
