// A tournament's page, for its players, its organiser and whoever watches.
import { copy } from "../dialogs.js";
import { h, redraw } from "../dom.js";
import { openEmbedLine } from "../embed-line.js";
import { setTitle } from "../notices.js";
import { keepPlace, keptPlace } from "../place.js";
import { currentPlayer } from "../session.js";
import { button, choice } from "../widgets.js";
import { boardsPart } from "./boards.js";
import { downloads } from "./downloads.js";
import { bracketPart } from "./bracket.js";
import { entryBox } from "./entry.js";
import { followTournament, noSuchTournament, stageLine } from "./live.js";
import { organiserBar } from "./organiser.js";
import { pairingsPart } from "./pairings.js";
import { podiumPart } from "./podium.js";
import { crosstablePart, standingsPart } from "./standings.js";
import { teamsPart } from "./teams.js";
import { formatWords, isOver, rulesText, spanText, tiebreakName, tournamentPath } from "./words.js";
/** @import { Visit } from "../router.js" */
/** @import { LiveTournament, Part } from "./live.js" */

const BOARDS_AT_FIRST = 12;

/** @param {Visit} visit */
export async function tournamentPage({ parameter, signal }) {
  await currentPlayer();
  const live = await followTournament(parameter, signal);
  if (!live) return noSuchTournament();
  if (!live.isOpen) return h("div.tournament.closed", {}, summaryCard(live), aboutCard(live));
  const honours = h("section.card.honours", { hidden: true });
  const podium = podiumPart(live, (hasMedals) => (honours.hidden = !hasMedals));
  honours.append(podium.element);
  const [tabs] = await Promise.all([tabsCard(live), podium.update()]);
  return h(
    "div.tournament",
    {},
    h("div.beside", {}, summaryCard(live), invitationCard(live), aboutCard(live)),
    h("div.results", {}, honours, tabs),
  );
}

/** @param {LiveTournament} live */
function summaryCard(live) {
  const heading = h("header");
  live.follow((tournament) => {
    const words = formatWords(tournament);
    if (!live.signal.aborted) setTitle(tournament.name);
    redraw(heading, [tournament.name, words], () => [
      h("h1", { title: tournament.name }, h("bdi", {}, tournament.name)),
      h("p.muted", {}, words.join(" · ")),
    ]);
  });
  return h("section.card.summary", {}, heading, stageLine(live), entryBox(live), organiserBar(live));
}

/** @param {LiveTournament} live */
function invitationCard(live) {
  const { invite_url } = live.tournament;
  const cautions = h("div.cautions");
  const element = h(
    "section.card.invitation",
    {},
    h(
      "header",
      {},
      h("h2", {}, "Invite players"),
      button("Copy link", () => copy(invite_url, "Link"), { symbol: "link" }),
    ),
    h("input", {
      readonly: true,
      value: invite_url,
      "aria-label": "Invite link",
      onfocus: ({ currentTarget }) => currentTarget.select(),
    }),
    cautions,
  );
  live.follow((tournament) => {
    const isGathering = tournament.organising && tournament.phase === "entries";
    const warnings = isGathering ? tournament.warnings : [];
    element.hidden = isOver(tournament);
    element.classList.toggle("foremost", isGathering);
    redraw(cautions, warnings, () => warnings.map(({ detail }) => h("p.caution", {}, detail)));
  });
  return element;
}

/** @param {LiveTournament} live */
function aboutCard(live) {
  const [rules, files] = [h("div.stack"), h("div.row")];
  live.follow(({ system, organiser, first_move_ms, pause_ms, tiebreaks, round, byes, keep_apart }) => {
    const facts = [
      organiser && ["Organiser", organiser.name],
      ["First move", `Within ${spanText(first_move_ms)}, or forfeit`],
      system !== "arena" && ["Pause", pause_ms === null ? "Until the organiser says" : spanText(pause_ms)],
      byes && ["Half-point byes", `Up to ${byes} a player`],
      keep_apart && ["Kept apart", `Players of one “${keep_apart}” group`],
      tiebreaks.length > 0 && ["Tie-breaks", tiebreaks.map(tiebreakName).join(", ")],
    ].filter((fact) => Array.isArray(fact));
    redraw(rules, facts, () => [
      h("p", {}, rulesText(live.tournament)),
      h(
        "dl",
        {},
        facts.map(([term, text]) => [h("dt.muted", {}, term), h("dd", {}, h("bdi", {}, text))]),
      ),
    ]);
    redraw(files, round > 0, () => live.isOpen && round > 0 && downloads(live));
  });
  const href = `${tournamentPath(live.tournament)}/projector`;
  // Only a tab with an opener inherits the token that an app handed over.
  const projector =
    live.isOpen && h("a.button.plain", { href, target: "_blank", rel: "opener" }, "Show on a projector");
  const remark =
    "It works only if visitors can see this page without signing in. Its readers can join while entry is open.";
  const embed =
    live.tournament.visibility !== "private" &&
    button("Embed", () => openEmbedLine(`/t/${live.tournament.code}`, "Standings", remark));
  const tools = live.isOpen && h("div.row", {}, projector, embed);
  return h("section.card.particulars", { "aria-label": "About this tournament" }, rules, files, tools);
}

/** @param {LiveTournament} live */
async function tabsCard(live) {
  const boards = boardsPart(live, BOARDS_AT_FIRST, { mayGrow: true });
  const { system, team_boards, round } = live.tournament;
  const isKnockout = system === "knockout";
  /** @type {Record<string, Part>} */
  const parts = {
    ...(isKnockout && { Bracket: bracketPart(live) }),
    ...(team_boards
      ? { Teams: teamsPart(live), Players: standingsPart(live) }
      : { Standings: standingsPart(live) }),
    Pairings: pairingsPart(live),
    ...(!isKnockout && !team_boards && { Crosstable: crosstablePart(live) }),
    Boards: boards,
  };
  /** @param {string} chosen */
  function open(chosen) {
    for (const [name, { element }] of Object.entries(parts)) element.hidden = name !== chosen;
    if (chosen !== "Boards") boards.rest();
    return parts[chosen].reload();
  }
  const names = Object.keys(parts);
  const first = [keptPlace().tab, !round && "Teams"].find((name) => name in parts) ?? names[0];
  const options = names.map((name) => [name, name]);
  const tabs = choice("Show", "tab", options, first, (index) => {
    keepPlace({ tab: names[index] });
    open(names[index]);
  });
  await open(first);
  return h(
    "section.card.tabs",
    {},
    tabs,
    Object.values(parts).map(({ element }) => element),
  );
}
