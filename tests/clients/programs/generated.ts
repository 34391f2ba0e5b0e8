// Uses nothing but openapi-fetch and the generated types.

import createClient from "openapi-fetch";
import type { components, paths, webhooks } from "./api.js";
import { check, settings } from "./support.js";

const clientOf = (token: string) =>
  createClient<paths>({ baseUrl: settings.url, headers: { Authorization: `Bearer ${token}` } });
const admin = clientOf(settings.adminKey);

async function user(player_id: string) {
  const params = { path: { player_id } };
  await admin.PUT("/v1/admin/players/{player_id}", { params, body: { name: player_id } });
  return clientOf((await admin.POST("/v1/admin/players/{player_id}/tokens", { params })).data!.token);
}

const players = [await user("typescript-1"), await user("typescript-2")];
const room = await players[0].POST("/v1/rooms", { body: { time_control: "3+2" } });
check(room.data?.settings.time_control, "3+2");

const started = await admin.POST("/v1/admin/games", {
  body: { white: "typescript-1", black: "typescript-2", time_control: "3+2", metadata: { order: 7 } },
});
const game = started.data!;
check(game.visibility satisfies string, "unlisted");
const path = { game_id: game.id };
for (const [index, move] of ["f3", "e5", "g4", "Qh4#"].entries()) {
  await players[index % 2].POST("/v1/games/{game_id}/moves", { params: { path }, body: { move } });
}
const late = await players[0].POST("/v1/games/{game_id}/moves", { params: { path }, body: { move: "e4" } });
check(late.error?.code, "game_over");

const { data } = await players[0].GET("/v1/games/{game_id}/events", {
  params: { path, query: { since: "0" } },
});
check(data!.events.flatMap((event) => (event.type === "move" ? event.san : [])).join(), "f3,e5,g4,Qh4#");
data!.events[0].at satisfies number;
const pgn = await players[0].GET("/v1/games/{game_id}/pgn", { params: { path }, parseAs: "text" });

let finished: components["schemas"]["GameFinishedAppEvent"] | undefined;
for (let after = "0"; !finished; ) {
  const page = (await admin.GET("/v1/admin/events", { params: { query: { after, wait: 10 } } })).data!;
  for (const event of page.events) {
    if (event.type === "game.finished" && event.data.game_id === game.id) finished = event;
  }
  after = page.next;
}

type Webhook = webhooks["game.finished"]["post"]["requestBody"]["content"]["application/json"];
function gist(body: Webhook): string {
  if (body.type === "game.finished") return body.data.pgn;
  return body.type === "turn.waiting" ? body.data.player.name : body.type;
}
check(gist(finished), pgn.data);
check(finished.data.game.metadata?.order, 7);

export function mistakes() {
  // @ts-expect-error: no such colour
  players[0].POST("/v1/rooms", { body: { color: "red" } });
  // @ts-expect-error: only a move has `san`
  data!.events[0].san;
}
