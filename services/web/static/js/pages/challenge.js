// A challenge: its form, and the page on which its maker waits and the other player answers.
import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { codeOf, explain, present } from "../errors.js";
import { isIncoming } from "../inbox.js";
import { follow } from "../news.js";
import { setTitle } from "../notices.js";
import { navigate, openGame, showPage } from "../router.js";
import { client, currentPlayer, requestAsPlayer } from "../session.js";
import { clockField, colorField, readSettings, rulesFields } from "../settings-form.js";
import { button, form, formFoot, messageSheet } from "../widgets.js";
import { terms, waitingLine } from "./terms.js";
/** @import { Challenge, DeclineReason } from "api" */
/** @import { Visit } from "../router.js" */
/** @import { FormValues } from "../widgets.js" */

/** @type {Partial<Record<DeclineReason, string>>} */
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

/** Returns [headline, reason] for a challenge that has ended without a game. @param {Challenge} challenge */
export function challengeEnding({ status, decline_reason }) {
  const noGame = "There will be no game this time.";
  /** @type {Record<string, [string, string]>} */
  const endings = {
    declined: ["The challenge was declined", DECLINES[decline_reason ?? "generic"] ?? noGame],
    cancelled: ["The challenge was withdrawn", noGame],
    expired: ["The challenge has lapsed", "It went unanswered for a day."],
  };
  return endings[status];
}

/** @param {{ id: string, name: string }} opponent */
export function openChallengeForm(opponent) {
  /** @param {FormValues} values */
  const send = async (values) => {
    const body = { ...readSettings(values), opponent: opponent.id };
    /** @type {Promise<Challenge>} */
    const sending = requestAsPlayer("POST", "/v1/challenges", body);
    const { id } = await sending.catch(explain({ not_found: "That player is no longer here." }));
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

/** @param {Challenge} challenge @param {"accept" | "decline"} answer */
export async function answerChallenge({ id }, answer) {
  /** @type {Challenge} */
  const { game_id } = await client.request("POST", `/v1/challenges/${id}/${answer}`, {});
  if (game_id) openGame(game_id, { replace: location.pathname === `/challenge/${id}` });
}

/** @param {Visit} visit */
export async function challengePage({ parameter: id, signal }) {
  if (!(await currentPlayer()))
    return messageSheet("Sign in first", "Only its two players see a challenge. Open it where you play.");
  client.addEventListener(
    "challenge",
    ({ detail: { challenge } }) => challenge.id === id && challenge.status !== "pending" && showPage(),
    { signal },
  );
  /** @type {Challenge} */
  let challenge;
  try {
    challenge = await client.request("GET", `/v1/challenges/${id}`);
  } catch (error) {
    if (codeOf(error) !== "not_found") throw error;
    return messageSheet("No such challenge", "It may have lapsed, or be meant for another player.");
  }
  if (signal.aborted) return null;
  if (challenge.game_id) return void openGame(challenge.game_id, { replace: true });
  if (challenge.status !== "pending") return messageSheet(...challengeEnding(challenge));
  // The challenge may have been answered while the socket was down.
  follow(
    [],
    async () => {
      /** @type {Promise<Challenge>} */
      const reading = client.request("GET", `/v1/challenges/${id}`);
      const now = await reading.catch((error) => {
        if (codeOf(error) !== "not_found") throw error;
      });
      if (now?.status !== "pending" && !signal.aborted) showPage();
    },
    signal,
  );
  return isIncoming(challenge) ? received(challenge) : sent(challenge);
}

/** @param {Challenge} challenge */
function received(challenge) {
  setTitle("A challenge");
  const answers = [
    button("Accept", () => answerChallenge(challenge, "accept"), { kind: "primary" }),
    button("Decline", () => answerChallenge(challenge, "decline")),
  ];
  return h(
    "section.sheet.card",
    {},
    h("h1", {}, h("bdi", {}, present(challenge.challenger).name), " challenges you"),
    terms(challenge.settings, { isHost: false }),
    h("div.foot", {}, h("div.row", {}, answers)),
  );
}

/** @param {Challenge} challenge */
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
