// Plays a random move at once in every game of one player's. Usage: node bot.mjs URL TOKEN

import { Arbiter } from "arbiter-client";

const [url, token] = process.argv.slice(2);
if (!token) stop("Usage: node bot.mjs URL TOKEN");

const client = new Arbiter({ url, token });
client.watchTurns((game) => client.move(game, game.legal[Math.floor(Math.random() * game.legal.length)]));
client.addEventListener("game_started", ({ detail }) => console.log(`Playing game ${detail.game_id}`));
client.addEventListener("banned", ({ detail }) => stop(detail.message));
client.addEventListener("unauthorized", ({ detail }) => stop(detail.message));

function stop(message) {
  console.error(message);
  process.exit(1);
}
