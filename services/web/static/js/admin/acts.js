// What the operator can do. A ban, a ruling or a deletion must first be confirmed in a dialog of its own.
import { confirmAction, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { present } from "../errors.js";
import { toast } from "../notices.js";
import { outcomeWords } from "../outcomes.js";
import { showPage } from "../router.js";
import { choice, form, formFoot } from "../widgets.js";
import { banOf, request } from "./api.js";
import { banWords, nameAndId, written } from "./parts.js";
/** @import { ChatLine, Game, Report } from "api" */
/** @import { Child } from "../dom.js" */
/** @import { FormValues } from "../widgets.js" */
/** @import { Named } from "./parts.js" */

const DAY_MS = 86_400_000;
const MAX_TEXT_CHARACTERS = 500;
const SCOPES = [
  ["all", "Everything"],
  ["chat", "Chat only"],
];
const LENGTHS = [
  ["1", "A day"],
  ["7", "A week"],
  ["30", "30 days"],
  ["", "No end"],
];
const RESULTS = [
  ["1-0", "1–0"],
  ["1/2-1/2", "½–½"],
  ["0-1", "0–1"],
  ["void", "Void"],
];

/** @param {string} id */
const banPath = (id) => `bans/${encodeURIComponent(id)}`;

/** @param {string} label @param {string} name @param {string | null} [value] */
const textField = (label, name, value) =>
  h(
    "label.field",
    {},
    label,
    h("input", { name, value, maxlength: MAX_TEXT_CHARACTERS, autocomplete: "off" }),
  );

/**
 * Sends an admin request, and then builds the page again so that it shows the outcome.
 * @param {string} method @param {string} path @param {unknown} body @param {string} notice
 */
export async function carryOut(method, path, body, notice) {
  await request(method, `/v1/admin/${path}`, body);
  await showPage();
  toast(notice);
}

/** @param {Named} player */
export async function ban(player) {
  const standing = await banOf(player.id);
  /** @param {FormValues} values */
  const ask = ({ scope, days, reason }) => {
    const length = days
      ? `for ${present(LENGTHS.find(([value]) => value === days))[1].toLowerCase()}`
      : "until you lift the ban";
    const until = () => (days ? Date.now() + Number(days) * DAY_MS : null);
    confirmAction({
      title: scope === "all" ? "Ban this player?" : "Ban this player from chat?",
      text: [
        [nameAndId(player), scope === "all" ? ` is shut out ${length}.` : ` cannot chat ${length}.`],
        scope === "all" && "Their live games are resigned at once. Lifting the ban does not undo that.",
        standing && `It replaces this: ${banWords(standing)}.`,
      ],
      verb: "Ban",
      action: () =>
        carryOut(
          "PUT",
          banPath(player.id),
          { scope, reason: reason.trim() || null, until: until() },
          "Banned.",
        ),
    });
  };
  openDialog(
    "Ban a player",
    h("p", {}, nameAndId(player)),
    form(
      ask,
      choice("From", "scope", SCOPES, standing?.scope ?? "all"),
      choice("For", "days", LENGTHS, standing && !standing.until ? "" : "7"),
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
    action: () => carryOut("DELETE", banPath(player.id), undefined, "The ban is lifted."),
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
      action: () => carryOut("POST", `games/${game.id}/ruling`, { result, note }, "The ruling stands."),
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
    action: () => carryOut("DELETE", `games/${gameId}/chat/${seq}`, undefined, "The line is deleted."),
  });
}

/** @param {Report} report */
export function closeReport(report) {
  /** @param {FormValues} values */
  const close = ({ note }) =>
    carryOut("POST", `reports/${report.id}/close`, { note: note.trim() || null }, "The report is closed.");
  openDialog(
    "Close this report",
    h("p", {}, "About ", nameAndId({ id: report.player, name: report.player_name })),
    form(close, textField("Note, which no player is shown", "note"), formFoot("Close the report")),
  );
}
