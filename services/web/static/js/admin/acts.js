// What the operator can do. A ban, a ruling or a deletion must first be confirmed in a dialog of its own.
import { confirmAction, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { present } from "../errors.js";
import { toast } from "../notices.js";
import { outcomeWords } from "../outcomes.js";
import { showPage } from "../router.js";
import { choice, form, formFoot } from "../widgets.js";
import { count } from "../words.js";
import { banOf, request } from "./api.js";
import { banWords, nameAndId, timeText, written } from "./parts.js";
/** @import { Case, ChatLine, Game, Report, VoidedGames } from "api" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues } from "../widgets.js" */
/** @import { Options } from "./api.js" */
/** @import { Named } from "./parts.js" */

const DAY_MS = 86_400_000;
const MAX_TEXT_CHARACTERS = 500;
const SCOPES = [
  ["all", "Everything"],
  ["rated", "Rated play"],
  ["chat", "Chat only"],
];
/** @type {Record<string, [title: string, effect: string]>} */
const BAN_WORDS = {
  all: ["Ban this player?", "is shut out"],
  rated: ["Ban this player from rated play?", "leaves the leaderboards, and plays only unrated games"],
  chat: ["Ban this player from chat?", "cannot chat"],
};
const AS_IT_IS = "as it is";
const LENGTHS = [
  ["1", "A day"],
  ["7", "A week"],
  ["30", "30 days"],
  ["", "No end"],
];
const CLOSINGS = { report: "POST reports/{id}/close", case: "POST cases/{id}/close" };
const RESULTS = [
  ["1-0", "1–0"],
  ["1/2-1/2", "½–½"],
  ["0-1", "0–1"],
  ["void", "Void"],
];

/** @param {string} label @param {string} name @param {string | null} [value] */
export const textField = (label, name, value) =>
  h(
    "label.field",
    {},
    label,
    h("input", { name, value, maxlength: MAX_TEXT_CHARACTERS, autocomplete: "off" }),
  );

/**
 * Sends an admin request, and then builds the page again so that it shows the outcome.
 * @param {string} route @param {Options} options @param {string} notice
 */
export async function carryOut(route, options, notice) {
  await request(route, options);
  await showPage();
  toast(notice);
}

/** @param {Named} player */
export async function ban(player) {
  const standing = await banOf(player.id);
  /** @param {FormValues} values */
  const ask = ({ scope, days, reason }) => {
    const until = () =>
      days === AS_IT_IS ? standing?.until : days ? Date.now() + Number(days) * DAY_MS : null;
    const end = until();
    const length = end ? `until ${timeText(end)}` : "until you lift the ban";
    confirmAction({
      title: BAN_WORDS[scope][0],
      text: [
        [nameAndId(player), ` ${BAN_WORDS[scope][1]} ${length}.`],
        scope === "all" && "Their live games are resigned at once. Lifting the ban does not undo that.",
        standing && `It replaces this: ${banWords(standing)}.`,
      ],
      verb: "Ban",
      action: () => {
        const body = { scope, reason: reason.trim() || null, until: until() };
        return carryOut("PUT bans/{id}", { ids: [player.id], body }, "Banned.");
      },
    });
  };
  openDialog(
    "Ban a player",
    h("p", {}, nameAndId(player)),
    form(
      ask,
      choice("From", "scope", SCOPES, standing?.scope ?? "all"),
      standing?.until
        ? choice("For", "days", [[AS_IT_IS, "Same end"], ...LENGTHS], AS_IT_IS)
        : choice("For", "days", LENGTHS, standing ? "" : "7"),
      textField("Reason, which they are shown", "reason", standing?.reason),
      formFoot("Continue"),
    ),
  );
}

/** @param {Named} player */
export function liftBan(player) {
  confirmAction({
    title: "Lift this ban?",
    text: [[nameAndId(player), " can play and chat again at once."]],
    verb: "Lift the ban",
    kind: "primary",
    action: () => carryOut("DELETE bans/{id}", { ids: [player.id] }, "The ban is lifted."),
  });
}

/**
 * Opens the form for a ruling. `latest` returns the game, which may end while the form is open.
 * @param {() => Game} latest
 */
export function rule(latest) {
  const game = latest();
  /** @type {Record<string, Child>} */
  const verdicts = {
    "1-0": [written(game.white.name), " (White) wins."],
    "0-1": [written(game.black.name), " (Black) wins."],
    "1/2-1/2": "The game is drawn.",
    void: "The game is void, and counts for nobody.",
  };
  /** @param {FormValues} values */
  const ask = ({ result, note }) => {
    const isLive = latest().status === "active";
    confirmAction({
      title: isLive ? "End this game?" : "Correct this result?",
      text: [
        verdicts[result],
        isLive
          ? "Play stops at once, and cannot be resumed."
          : `It replaces this: ${outcomeWords(latest()).join(". ")}.`,
        game.rated && "Both players' ratings follow.",
      ],
      verb: isLive ? "End the game" : "Correct it",
      action: () =>
        carryOut("POST games/{id}/ruling", { ids: [game.id], body: { result, note } }, "The ruling stands."),
    });
  };
  const results = choice("Result", "result", RESULTS);
  // No result is selected at first, so the operator has to choose one.
  present(results.querySelector("input")).required = true;
  openDialog(
    "Rule on this game",
    h("p", {}, written(game.white.name), " (White) against ", written(game.black.name), " (Black)"),
    form(ask, results, textField("Note, which no player is shown", "note"), formFoot("Continue")),
  );
}

/** @param {string} gameId @param {ChatLine} line */
export function deleteLine(gameId, { seq, text }) {
  confirmAction({
    title: "Delete this line?",
    text: [h("q", {}, written(text)), "It goes from the game, its replay and the archive, for good."],
    verb: "Delete",
    action: () => carryOut("DELETE games/{id}/chat/{seq}", { ids: [gameId, seq] }, "The line is deleted."),
  });
}

/** @param {Report | Case} matter @param {"report" | "case"} noun */
export function close(matter, noun) {
  /** @param {FormValues} values */
  const save = ({ note }) =>
    carryOut(
      CLOSINGS[noun],
      { ids: [matter.id], body: { note: note.trim() || null } },
      `The ${noun} is closed.`,
    );
  openDialog(
    `Close this ${noun}`,
    h("p", {}, "About ", nameAndId({ id: matter.player, name: matter.player_name })),
    form(save, textField("Note, which no player is shown", "note"), formFoot(`Close the ${noun}`)),
  );
}

/** @param {Named} player */
export function voidGames(player) {
  /** @param {FormValues} values */
  const ask = ({ day }) => {
    const since = day ? new Date(`${day}T00:00`).getTime() : 0;
    const action = async () => {
      /** @type {VoidedGames} */
      const { voided, done } = await request("POST players/{id}/void-games", {
        ids: [player.id],
        body: { since },
      });
      await showPage();
      toast(`${count(voided, "game")} voided${done ? "" : " so far. The rest follow by themselves"}.`);
    };
    confirmAction({
      title: "Void their games?",
      text: [
        [
          "Every rated game that ",
          nameAndId(player),
          ` won or drew ${day ? `since ${timeText(since)}` : "on this server"} counts for nobody.`,
        ],
        "Their opponents get their ratings back. To undo it, you must rule on each game.",
        "This does not ban them, and changes no tournament's standings.",
      ],
      verb: "Void the games",
      action,
    });
  };
  openDialog(
    "Void games",
    h("p", {}, nameAndId(player)),
    form(
      ask,
      h("label.field", {}, "From this day on (empty: all)", h("input", { type: "date", name: "day" })),
      formFoot("Continue"),
    ),
  );
}
