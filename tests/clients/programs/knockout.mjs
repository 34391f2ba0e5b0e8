// For test_tournaments.py, which says what this does.

import { Arbiter, remainingMs } from "./typescript/dist/node.js";

const [url, token, cupId, leagueId] = process.argv.slice(2);
const client = new Arbiter({ url, token });
const seen = { clocks: [], rounds: [] };
const next = (type) => new Promise((resolve) => client.addEventListener(type, resolve, { once: true }));
const resultSet = next("result_set");

client.addEventListener("game_started", ({ detail: { game } }) => {
  seen.clocks.push(["white", "black"].map((color) => remainingMs(game.clock, color, client.now())));
  if (game.tournament.board === 1) client.resign(game.id);
});
client.watchTurns((game) => game.black_initial_ms && client.move(game, game.legal[0]));
await next("hello");
await new Promise((resolve, reject) => {
  const onChange = ({ me }, events) => {
    seen.rounds.push(...events.filter(({ type }) => type === "tournament_round").map(({ round }) => round));
    if (!me) client.api.joinTournament(cupId);
    else if (events.some(({ state }) => state === "disqualified")) resolve();
  };
  client.watchTournament(cupId, onChange, reject);
});

const { round, board } = (await resultSet).detail;
seen.result = (await client.api.getBoard(cupId, round, board)).result;
const [final] = (await client.api.getBracket(cupId)).rounds[0].matches;
seen.armageddon = final.games.map((game) => game.armageddon);
seen.teams = (await client.api.getTeams(leagueId)).teams.map((team) => [team.name, team.game_points]);
seen.score = (await client.api.getRound(leagueId, 1)).matches[0].score.sort();
console.log(JSON.stringify(seen));
client.close();
