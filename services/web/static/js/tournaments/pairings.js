// Who plays whom: a round at a time, or in an arena the games in play.
import { h, redraw } from "../dom.js";
import { nothing, withQuery } from "../lists.js";
import { session } from "../session.js";
import { button } from "../widgets.js";
import { pointsText } from "../words.js";
import { livePart } from "./live.js";
import { pager } from "./pager.js";
import { mayRuleOn, openResultForm } from "./rulings.js";
import { isMe } from "./tables.js";
import { RESULT_TEXTS } from "./words.js";

const ROWS = 30;

/** Returns a round's boards and requested byes, as rows for `pairingsTable`. */
export async function readRound(live, number) {
  const { pairings, byes } = await live.request("GET", `/rounds/${number}`);
  return [...pairings, ...byes.map(({ player, points }) => ({ white: player, points }))];
}

/** Returns the table of `pairings`. With `onRule`, it has the organiser's buttons for setting results. */
export function pairingsTable(pairings, tournament, onRule) {
  const isArena = tournament.system === "arena";
  const seat = (player, color, isWinner) =>
    h(`td.${color}`, {}, h(isWinner ? "strong.name" : "span.name", {}, h("bdi", {}, player.name)));

  function cells(pairing) {
    const { white, black, result, game_id } = pairing;
    if (!black) {
      const points = pairing.points ?? Number(result === "1-0");
      const why = pairing.board ? (points ? "Bye" : "Free round") : "Bye, on request";
      return [seat(white, "white"), h("td.result", {}, pointsText(points)), h("td.black.muted", {}, why)];
    }
    const remark = pairing.forfeit ? "forfeit" : pairing.corrected && "corrected";
    const text = [result ? RESULT_TEXTS[result] : "Live", remark && h("small", {}, remark)];
    return [
      seat(white, "white", result === "1-0"),
      h("td.result", {}, game_id ? h(result ? "a" : "a.link", { href: `/game/${game_id}` }, text) : text),
      seat(black, "black", result === "0-1"),
    ];
  }

  const ruling = (pairing) =>
    mayRuleOn(tournament, pairing) &&
    button(pairing.result ? "Change" : "Set", () => onRule(pairing), {
      kind: "quiet",
      "aria-label": `${pairing.result ? "Change" : "Set"} the result of ${pairing.white.name} against ${pairing.black.name}`,
    });
  const line = (pairing) =>
    h(
      isMe(pairing.white) || isMe(pairing.black) ? "tr.own" : "tr",
      {},
      !isArena && h("td.place", {}, pairing.board),
      cells(pairing),
      onRule && h("td.ruling", {}, ruling(pairing)),
    );
  const headings = [
    !isArena && h("th.place", {}, "#"),
    h("th.white", {}, "White"),
    h("th.result", {}, "Result"),
    h("th.black", {}, "Black"),
    onRule && h("th.ruling", {}, h("span.visually-hidden", {}, "Ruling")),
  ];
  return h(
    "table.scores.pairings",
    {},
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, pairings.map(line)),
  );
}

function pairingsView(live) {
  const element = h("div");
  const show = (pairings, tournament, emptyText) =>
    redraw(element, [pairings, emptyText, session.player?.id], () =>
      pairings.length
        ? pairingsTable(pairings, tournament, tournament.organising && ((one) => openResultForm(live, one)))
        : nothing(emptyText),
    );
  return { element, show };
}

export const pairingsPart = (live) => (live.tournament.system === "arena" ? gamesInPlay : byRound)(live);

function byRound(live) {
  let chosen = null; // null shows the latest round
  let offset = 0;
  const view = pairingsView(live);
  const rounds = pager("round", (by) => {
    const latest = live.tournament.round;
    const wanted = Math.max(1, (chosen ?? latest) + by);
    [chosen, offset] = [wanted >= latest ? null : wanted, 0];
    part.reload();
  });
  const pages = pager("page", (by) => {
    offset = Math.max(0, offset + by * ROWS);
    part.reload();
  });

  async function load({ round }) {
    const number = chosen ?? round;
    return { number, pairings: number ? await readRound(live, number) : [] };
  }

  function show({ number, pairings }, tournament) {
    if (offset >= pairings.length) offset = 0;
    const shown = pairings.slice(offset, offset + ROWS);
    if (number) rounds.show(`Round ${number}`, { isFirst: number === 1, isLast: number >= tournament.round });
    pages.showRange(offset, shown.length, pairings.length);
    view.show(shown, tournament, "The pairings appear when the tournament starts.");
  }

  const content = h("div", {}, h("div.pagers", {}, rounds.element, pages.element), view.element);
  const part = livePart(live, content, { load, show });
  return part;
}

function gamesInPlay(live) {
  const cursors = []; // one for each page after the first, up to the page that is shown
  let following = null;
  const view = pairingsView(live);
  const pages = pager("page", (by) => {
    if (by < 0) cursors.pop();
    else if (following !== cursors.at(-1)) cursors.push(following);
    part.reload();
  });
  const load = () => live.request("GET", withQuery("/boards", { limit: ROWS, cursor: cursors.at(-1) }));

  function show({ pairings, next }, tournament) {
    following = next;
    pages.show(`Page ${cursors.length + 1}`, { isFirst: !cursors.length, isLast: !next });
    pages.element.hidden = !cursors.length && !next;
    view.show(
      pairings,
      tournament,
      "No game is in play. A player's name in the standings opens their games.",
    );
  }

  const part = livePart(live, h("div", {}, pages.element, view.element), { load, show });
  return part;
}
