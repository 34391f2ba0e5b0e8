// A challenge: its form, and the page on which its maker waits and the other player answers.
import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { explain } from "../errors.js";
import { isIncoming } from "../inbox.js";
import { setTitle } from "../notices.js";
import { navigate, openGame, showPage } from "../router.js";
import { client, currentPlayer, requestAsPlayer } from "../session.js";
import { clockField, colorField, readSettings, rulesFields } from "../settings-form.js";
import { button, form, formFoot, messageSheet } from "../widgets.js";
import { terms, waitingLine } from "./terms.js";

const DECLINES = {
  later: "They can't play just now.",
  too_fast: "They would like a slower clock.",
  too_slow: "They would like a faster clock.",
  time_control: "They would like another clock.",
  rated: "They would rather play a rated game.",
  casual: "They would rather play a casual game.",
  standard: "They play only standard chess.",
  variant: "They don't play this kind of chess.",
  no_bot: "They don't play bots.",
  only_bot: "They play only bots.",
};

/** Returns [headline, reason] for a challenge that has ended without a game. */
export const challengeEnding = ({ status, decline_reason }) =>
  ({
    declined: ["The challenge was declined", DECLINES[decline_reason] ?? "There will be no game this time."],
    cancelled: ["The challenge was withdrawn", "There will be no game this time."],
    expired: ["The challenge has lapsed", "It went unanswered for a day."],
  })[status];

export function openChallengeForm(opponent) {
  const send = async (values) => {
    const body = { ...readSettings(values), opponent: opponent.id };
    const { id } = await requestAsPlayer("POST", "/v1/challenges", body).catch(
      explain({ not_found: "That player is no longer here." }),
    );
    navigate(`/challenge/${id}`);
  };
  openDialog(
    `Challenge ${opponent.name}`,
    form(
      send,
      clockField("10+0", { days: true }),
      colorField(),
      rulesFields({ mayBeRated: true }),
      formFoot("Send the challenge"),
    ),
  );
}

export async function answerChallenge({ id }, answer) {
  const { game_id } = await client.request("POST", `/v1/challenges/${id}/${answer}`, {});
  if (game_id) openGame(game_id, { replace: location.pathname === `/challenge/${id}` });
}

export async function challengePage({ parameter: id, signal }) {
  const missing = () =>
    messageSheet("No such challenge", "It may have lapsed, or be meant for another player.");
  if (!(await currentPlayer()))
    return messageSheet("Sign in first", "Only its two players see a challenge. Open it where you play.");
  const onNews = ({ detail: { challenge } }) =>
    challenge.id === id && challenge.status !== "pending" && showPage();
  client.addEventListener("challenge", onNews, { signal });
  let challenge;
  try {
    challenge = await client.request("GET", `/v1/challenges/${id}`);
  } catch (error) {
    if (error.code !== "not_found") throw error;
    return missing();
  }
  if (challenge.game_id) return signal.aborted || openGame(challenge.game_id, { replace: true });
  if (challenge.status !== "pending") return messageSheet(...challengeEnding(challenge));
  // The challenge may have been answered while the socket was down.
  client.addEventListener("hello", showPage, { signal });
  return isIncoming(challenge) ? received(challenge) : sent(challenge);
}

function received(challenge) {
  setTitle("A challenge");
  const answers = [
    button("Accept", () => answerChallenge(challenge, "accept"), { kind: "primary" }),
    button("Decline", () => answerChallenge(challenge, "decline")),
  ];
  return h(
    "section.sheet.card",
    {},
    h("h1", {}, h("bdi", {}, challenge.challenger.name), " challenges you"),
    terms(challenge.settings, { isHost: false }),
    h("div.foot", {}, h("div.row", {}, answers)),
  );
}

function sent({ id, opponent, settings }) {
  setTitle("Waiting for an answer");
  const withdraw = () => client.request("DELETE", `/v1/challenges/${id}`).then(showPage);
  return h(
    "section.sheet.card",
    {},
    h("h1", {}, "You challenged ", h("bdi", {}, opponent?.name ?? "anybody")),
    terms(settings, { isHost: true }),
    h("p.muted", {}, "You can leave this page. The challenge stands for a day."),
    waitingLine("Waiting for an answer…", button("Withdraw", withdraw, { kind: "quiet" })),
  );
}
