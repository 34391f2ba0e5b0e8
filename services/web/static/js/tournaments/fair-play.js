// Screening a finished tournament's players for engine use, before the prizes are given.
import { openDialog } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { errorWords } from "../errors.js";
import { CAUTION, basisWords, rarityWords, verdictWords } from "../screening-words.js";
import { button } from "../widgets.js";
import { count } from "../words.js";
/** @import { EntrantScreening, EntrantScreenings } from "api" */
/** @import { LiveTournament } from "./live.js" */

const WAIT_S = 5;
const WAITING = { none: "Not screened", pending: "Waiting…", exempt: "A bot, and not screened" };

/** @param {EntrantScreening} entrant */
function entrantRow(entrant) {
  const { status, verdict } = entrant;
  const isNoteworthy = verdict !== "clear";
  return h(
    "li.list-row",
    {},
    h(
      "span.words",
      {},
      h("strong", {}, h("bdi", {}, entrant.name)),
      status === "done" &&
        h("span.muted", {}, `${basisWords(entrant)}. `, isNoteworthy && rarityWords(entrant)),
    ),
    h(
      verdict === "suspect" ? "strong.problem" : "span.muted",
      {},
      status === "done" ? verdictWords(entrant) : WAITING[status],
    ),
  );
}

/** @param {LiveTournament} live */
export function openFairPlay(live) {
  const list = h("div.screenings");
  const dialog = openDialog("Screen for engine use", h("p.muted", {}, CAUTION), list);

  /** Reads every page, and waits a while on the first that is pending. */
  async function readAll(waitS = 0) {
    /** @type {EntrantScreening[]} */
    const entrants = [];
    for (let cursor = /** @type {string | null} */ ("0"); cursor;) {
      const wait = entrants.some(({ status }) => status === "pending") ? 0 : waitS;
      /** @type {EntrantScreenings} */
      const page = await live.request("GET", `/fair-play?cursor=${cursor}&wait=${wait}`);
      entrants.push(...page.players);
      cursor = page.next;
    }
    return entrants;
  }

  /** @param {EntrantScreening[]} entrants */
  function content(entrants) {
    const waiting = entrants.filter(({ status }) => status === "pending").length;
    const suspects = entrants.filter(({ verdict }) => verdict === "suspect").length;
    const start = async () => {
      await live.request("POST", "/fair-play");
      follow();
    };
    return [
      waiting > 0
        ? h("p", { role: "status" }, `${count(waiting, "player")} to go. You can close this and come back.`)
        : entrants.some(({ status }) => status === "none")
          ? button("Screen all players", start, { kind: "primary" })
          : h("p", { role: "status" }, `Done, with ${suspects ? count(suspects, "suspect") : "no suspect"}.`),
      h("ol", { tabindex: 0, "aria-label": "Players" }, entrants.map(entrantRow)),
    ];
  }

  async function follow() {
    try {
      let entrants = await readAll();
      while (
        fill(list, content(entrants)) &&
        dialog.open &&
        entrants.some(({ status }) => status === "pending")
      )
        entrants = await readAll(WAIT_S);
    } catch (error) {
      fill(list, h("p.problem", { role: "alert" }, errorWords(error)), button("Try again", follow));
    }
  }

  follow();
}
