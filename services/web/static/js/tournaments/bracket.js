// A knockout's bracket on the tournament's page, a stretch at a time.
import { h, redraw } from "../dom.js";
import { nothing } from "../lists.js";
import { keepPlace, keptPlace } from "../place.js";
import { session } from "../session.js";
import { livePart } from "./live.js";
import { pager } from "./pager.js";
import { noBracketYet, readBracket, stretchOf, tree, treeLegend } from "./tree.js";
/** @import { LiveTournament } from "./live.js" */
/** @import { Stage } from "./tree.js" */

/** @typedef {{ stage: number, match: number }} Spot The indices of a match in the bracket. */

const NARROW = "(max-width: 599px)"; // as in bracket.css

/**
 * Returns the latest match of a side, or else the top of the round that is being played.
 * @param {Stage[]} stages @param {string | undefined} sideId @param {number} round @returns {Spot}
 */
export function spotOf(stages, sideId, round) {
  const current = Math.max(0, round - 1);
  for (let stage = Math.min(current, stages.length - 1); sideId && stage >= 0; stage--) {
    const { matches, third } = stages[stage];
    const match = [...matches, third].findIndex((one) => one?.sides.some((side) => side?.id === sideId));
    if (match >= 0) return { stage, match: Math.min(match, matches.length - 1) };
  }
  return { stage: current, match: 0 };
}

/** @param {LiveTournament} live */
export function bracketPart(live) {
  const narrow = matchMedia(NARROW);
  /** @type {Stage[]} */
  let stages = [];
  /** Where the visitor has turned to, or null to follow a side or the round. @type {Spot | null} */
  let chosen = keptPlace().bracket ?? null;
  let frame = { first: 0, offset: 0, rows: 0, columns: 0 };

  /** @param {Spot | null} spot */
  function turnTo(spot) {
    keepPlace({ bracket: (chosen = spot) });
    draw();
  }
  const rounds = pager("round", (by) => turnTo({ stage: frame.first + by, match: frame.offset * 2 ** -by }));
  const pages = pager("page", (by) => turnTo({ stage: frame.first, match: frame.offset + by * frame.rows }));
  const finding = live.tournament.team_boards ? "Find a team" : "Find a player";
  const finder = h("select.finder", { "aria-label": finding, onchange: find });
  const [drawing, foot] = [h("div"), h("p.muted.legend")];

  const reveal = () => drawing.querySelector(".match:has(.own)")?.scrollIntoView({ block: "nearest" });
  function find() {
    turnTo(null);
    reveal();
  }
  // A phone has the bracket below the summary. That stays in view for whoever has something to read or press
  // there, and a visitor who comes Back keeps their place.
  const { status, me, organising } = live.tournament;
  const isStillIn = status === "running" && ["waiting", "playing", "bye"].includes(me?.state ?? "");
  if (narrow.matches && isStillIn && !organising && !("scrollY" in keptPlace())) {
    // The drawing gets its size only once the router has put the page in place.
    const placed = new ResizeObserver(() => {
      if (!drawing.offsetHeight) return;
      placed.disconnect();
      reveal();
    });
    placed.observe(drawing);
  }

  /** @param {number} rows */
  function listSides(rows) {
    const sides = (stages[0]?.matches ?? []).flatMap((match) => match.sides.filter((side) => side !== null));
    const names = sides.map(({ id, name }) => [id, name]).sort(([, a], [, b]) => a.localeCompare(b));
    const sought = finder.value;
    finder.hidden = sides.length <= 2 * rows;
    redraw(finder, names, () =>
      [["", finding], ...names].map(([value, name]) =>
        h("option", { value, selected: value === sought }, name),
      ),
    );
  }

  function draw() {
    const { tournament } = live;
    const [rows, columns] = narrow.matches ? [4, 2] : [8, 3];
    listSides(rows);
    if (!stages.length) {
      rounds.element.hidden = pages.element.hidden = foot.hidden = true;
      return redraw(drawing, null, () => nothing(noBracketYet(tournament)));
    }
    const ownId = tournament.me ? (tournament.me.team?.id ?? session.player?.id) : undefined;
    const markedId = finder.value || ownId;
    const { stage, match } = chosen ?? spotOf(stages, markedId, tournament.round);
    // A phone has room for the games only in its first column, so there every round can come first.
    const last = Math.max(0, stages.length - (narrow.matches ? 1 : columns));
    const first = Math.min(stage, last);
    const { name, matches } = stages[first];
    const place = Math.min(match * 2 ** (stage - first), matches.length - 1);
    frame = { first, offset: Math.floor(place / rows) * rows, rows, columns };
    const stretch = stretchOf(stages, frame);
    rounds.show(name, { isFirst: first === 0, isLast: first === last });
    rounds.element.hidden = last === 0;
    pages.showRange(frame.offset, stretch[0].matches.length, matches.length);
    [foot.hidden, foot.textContent] = [false, treeLegend(stretch, tournament)];
    redraw(drawing, [stretch, markedId], () => tree(stretch, markedId));
  }

  narrow.addEventListener("change", draw, { signal: live.signal });
  const controls = h("div.pagers", {}, rounds.element, pages.element);
  return livePart(live, h("div.bracket", {}, controls, drawing, finder, foot), {
    isWholeField: true,
    load: () => readBracket(live),
    show(read) {
      stages = read;
      draw();
    },
  });
}
