import { client } from "../session.js";

/** What a career game has opened up, once it is counted. Null if nothing. */
export async function careerNews({ game, seat }) {
  if (!game.career || !seat || game.outcome.winner !== seat) return null;
  const [{ unlocked }, { levels }] = await Promise.all([
    client.request("GET", "/v1/me/career"),
    client.request("GET", "/v1/levels"),
  ]);
  const next = levels.find(({ level }) => level === game.level + 1);
  if (!next) return "You have beaten every level";
  return next.level === unlocked ? `Level ${next.level}, ${next.name}, is unlocked` : null;
}
