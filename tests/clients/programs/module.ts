// Uses /arbiter.js as an app would, with the types of /arbiter.d.ts.

import { Arbiter, ArbiterError, remainingMs, type Game, type Player } from "./arbiter.js";
import { check, settings } from "./support.js";

async function guest() {
  const arbiter = new Arbiter({ url: settings.url });
  arbiter.token = (await arbiter.request<{ token: string; player: Player }>("POST", "/v1/players")).token;
  return arbiter;
}

function play(arbiter: Arbiter) {
  let me = "";
  arbiter.addEventListener("hello", ({ detail }) => (me = detail.player.id));
  return new Promise<Game>((resolve, reject) => {
    arbiter.addEventListener("game_started", ({ detail }) =>
      arbiter.watch(detail.game_id, (game, event) => {
        if (event.type === "finished") resolve(game);
        else if ((event.type === "move" || event.type === "snapshot") && !game.outcome && game[game.turn].id === me) {
          check(remainingMs(game.clock!, game.turn, arbiter.now()) > 0, true);
          arbiter.move(game.id, ["f3", "e5", "g4", "Qh4#"][game.ply], game.ply + 1).catch(reject);
        }
      }),
    );
    arbiter.seek({ time_control: "3+2" }).catch(reject);
  });
}

const players = [await guest(), await guest()];
const [game] = await Promise.all(players.map(play));
check(game.outcome?.reason, "checkmate");
const refusal = await players[0].send({ type: "abort", game_id: game.id }).catch((error: unknown) => error);
check(refusal instanceof ArbiterError && refusal.code, "game_over");
players.forEach((player) => player.close());

export function mistakes(arbiter: Arbiter) {
  // @ts-expect-error: a move needs its game
  arbiter.send({ type: "move", move: "e4" });
  // @ts-expect-error: no such action
  arbiter.takeback(game.id, "demand");
}
