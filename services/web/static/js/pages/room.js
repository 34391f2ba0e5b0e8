// A room's link: its host waits here, and the friend accepts here.
import { opposite } from "../board/position.js";
import { h } from "../dom.js";
import { tags } from "../game/about.js";
import { setTitle } from "../notices.js";
import { navigate, openGame } from "../router.js";
import { client, ensurePlayer, requestAsPlayer } from "../session.js";
import { copy } from "../dialogs.js";
import { button, messageSheet } from "../widgets.js";

export async function joinRoom(code, options) {
  try {
    openGame((await requestAsPlayer("POST", `/v1/rooms/${code}/join`)).id, options);
  } catch (error) {
    if (error.code !== "own_room" && error.code !== "room_taken") throw error;
    navigate(`/join/${code}`); // to wait, or to watch
  }
}

export async function roomPage({ parameter: code, signal }) {
  const player = client.token ? await ensurePlayer() : null;
  const fetchRoom = () => client.request("GET", `/v1/rooms/${code}`);
  const enter = ({ game_id }) => game_id && !signal.aborted && openGame(game_id, { replace: true });
  // The friend may have come while the socket was down. If this look fails, the next reconnect looks again.
  const lookAgain = () => fetchRoom().then(enter, () => {});
  client.addEventListener("game_started", lookAgain, { signal });
  client.addEventListener("hello", lookAgain, { signal });
  try {
    const room = await fetchRoom();
    enter(room);
    return room.host.id === player?.id ? waitingRoom(room) : invitation(room);
  } catch (error) {
    if (error.code !== "not_found") throw error;
    return messageSheet(
      "No such room",
      "Check the code. A room also closes when its host cancels it, or after a day unused.",
    );
  }
}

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
      onfocus: ({ target }) => target.select(),
    }),
    h(
      "div.row",
      {},
      button("Copy link", () => copy(room.invite_url, "Link"), { kind: "primary", symbol: "link" }),
      button("Copy code", () => copy(room.code, "Code"), { symbol: "copy" }),
    ),
    tags(room.settings),
    h(
      "div.seeking",
      {},
      h("span.spinner"),
      h("span", {}, "Waiting for your friend…"),
      button("Cancel", cancel, { kind: "quiet" }),
    ),
  );
}

function invitation({ code, host, settings }) {
  setTitle("An invitation");
  const chosen = settings.color === "white" || settings.color === "black";
  return h(
    "section.sheet.card",
    {},
    h("img", { src: "/static/img/icon.svg", alt: "", width: 56, height: 56 }),
    h("h1", {}, h("bdi", {}, host.name), " invites you to a game"),
    tags(settings),
    h(
      "p.muted",
      {},
      chosen ? `You play the ${opposite(settings.color)} pieces.` : "Colours are drawn by lot.",
    ),
    h(
      "div.row",
      {},
      button("Join the game", () => joinRoom(code, { replace: true }), { kind: "primary" }),
    ),
  );
}
