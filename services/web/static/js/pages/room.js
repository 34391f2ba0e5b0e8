// A room's link: its host waits here, and the friend accepts here.
import { copy } from "../dialogs.js";
import { h } from "../dom.js";
import { codeOf, explain } from "../errors.js";
import { setTitle } from "../notices.js";
import { navigate, openGame, showPage } from "../router.js";
import { client, currentPlayer, requestAsPlayer, session } from "../session.js";
import { button, messageSheet } from "../widgets.js";
import { terms, waitingLine } from "./terms.js";
/** @import { Game, Room, Tournament } from "api" */
/** @import { Arrival, Visit } from "../router.js" */

const NO_ROOM =
  "Check the code. A room also closes when its host cancels it, when somebody else takes the seat in a private game, or after a day unused.";
const WAIT_S = 25;
const PAUSE_MS = 1_000;

/** @param {string} code @returns {Promise<Room>} */
const readRoom = (code) => client.request("GET", `/v1/rooms/${code}`);

/**
 * A typed code leads straight into the game, unless there is a position to see first. A tournament's
 * code leads to its page.
 * @param {string} code
 */
export async function enterCode(code) {
  let room;
  try {
    room = await readRoom(code);
  } catch (error) {
    if (codeOf(error) !== "not_found") throw error;
    /** @type {Promise<Tournament>} */
    const reading = client.request("GET", `/v1/tournaments/${code}`);
    const tournament = await reading.catch(explain({ not_found: `No such room or tournament. ${NO_ROOM}` }));
    return navigate(`/t/${tournament.code}`);
  }
  if (room.settings.fen || room.game_id || room.host.id === session.player?.id)
    navigate(`/join/${room.code}`);
  else await joinRoom(room.code);
}

/** @param {string} code @param {Arrival} [arrival] */
async function joinRoom(code, arrival) {
  try {
    /** @type {Game} */
    const game = await requestAsPlayer("POST", `/v1/rooms/${code}/join`);
    openGame(game.id, arrival);
  } catch (error) {
    if (!["own_room", "room_taken", "not_found"].includes(codeOf(error))) throw error;
    // The room's page lets the host wait and a latecomer watch, or says that the room has closed.
    navigate(`/join/${code}`);
  }
}

/** @param {Visit} visit */
export async function roomPage({ parameter: code, signal }) {
  const player = await currentPlayer();
  let room;
  try {
    room = await readRoom(code);
  } catch (error) {
    if (codeOf(error) !== "not_found") throw error;
    return messageSheet("No such room", NO_ROOM);
  }
  if (room.game_id) return void (await enterGame(room.game_id, signal));
  follow(room.code, signal);
  return room.host.id === player?.id ? waitingRoom(room) : invitation(room);
}

/** @param {string} id @param {AbortSignal} signal */
async function enterGame(id, signal) {
  /** @type {Promise<Game>} */
  const reading = client.request("GET", `/v1/games/${id}`);
  const game = await reading.catch(() => null);
  const isWatching = game && ![game.white, game.black].some((seat) => seat.id === session.player?.id);
  const notice = isWatching ? "Somebody has already taken that seat. You are watching." : undefined;
  if (!signal.aborted) openGame(id, { replace: true, notice });
}

/** Polls the room until it is taken or closed. @param {string} code @param {AbortSignal} signal */
async function follow(code, signal) {
  while (!signal.aborted) {
    try {
      /** @type {Room} */
      const { game_id } = await client.request("GET", `/v1/rooms/${code}?wait=${WAIT_S}`, undefined, {
        signal,
      });
      if (game_id) return enterGame(game_id, signal);
    } catch (error) {
      if (codeOf(error) === "not_found") return signal.aborted || showPage();
    }
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

/** @param {Room} room */
function waitingRoom(room) {
  setTitle("Waiting for your friend");
  const cancel = async () => {
    await client.request("DELETE", `/v1/rooms/${room.code}`);
    navigate("/", { replace: true });
  };
  return h(
    "section.sheet.card",
    {},
    h("h1", {}, "Invite your friend"),
    h("p.muted", {}, "Send the link, or read out the code. The game starts when they join."),
    h("p.room-code", {}, room.code),
    h("input", {
      readonly: true,
      value: room.invite_url,
      "aria-label": "Invite link",
      onfocus: ({ currentTarget }) => currentTarget.select(),
    }),
    h(
      "div.row",
      {},
      button("Copy link", () => copy(room.invite_url, "Link"), { kind: "primary", symbol: "link" }),
      button("Copy code", () => copy(room.code, "Code"), { symbol: "copy" }),
    ),
    terms(room.settings, { isHost: true }),
    waitingLine("Waiting for your friend…", button("Cancel", cancel, { kind: "quiet" })),
  );
}

/** @param {Room} room */
function invitation({ code, host, settings }) {
  setTitle("An invitation");
  return h(
    "section.sheet.card",
    {},
    !settings.fen && h("img", { src: "/static/img/icon.svg", alt: "", width: 56, height: 56 }),
    h("h1", {}, h("bdi", {}, host.name), " invites you to a game"),
    terms(settings, { isHost: false }),
    h(
      "div.foot",
      {},
      button("Join the game", () => joinRoom(code, { replace: true }), { kind: "primary" }),
    ),
  );
}
