// The medals, as the server awards them. A step may hold two, and the podium may be empty.
import { h, redraw } from "../dom.js";
import { pointsText, pointsUnit } from "../words.js";
import { TRY_AGAIN_MS, livePart } from "./live.js";
/** @import { PodiumPlace, StandingsPage, TeamPodiumPlace, Teams, Tournament } from "api" */
/** @import { LiveTournament } from "./live.js" */

const KNOCKOUT_PLACES = ["Winner", "Runner-up", "Third"];

/** @param {Tournament} tournament */
const mayHavePodium = ({ status, final }) => status === "finished" && final;

/** A knockout is not won on points. @param {PodiumPlace | TeamPodiumPlace} place @param {Tournament} tournament */
function step(place, { system }) {
  const [{ name }, points, unit] =
    "team" in place ? [place.team, place.match_points, "match point"] : [place.player, place.points, "point"];
  const merit =
    system === "knockout"
      ? KNOCKOUT_PLACES[place.rank - 1]
      : [h("strong", {}, pointsText(points)), pointsUnit(points, unit)];
  return h(
    "li",
    { "data-rank": place.rank },
    h("span.medal", {}, place.rank),
    h("bdi.name", {}, name),
    h("span.plinth", {}, merit),
  );
}

/**
 * Returns the podium, which follows the tournament even while it is out of sight.
 * @param {LiveTournament} live @param {(hasMedals: boolean) => unknown} onShow
 */
export function podiumPart(live, onShow) {
  const steps = h("ol.podium", { "aria-label": "Podium" });
  const part = livePart(live, steps, {
    /** @returns {Promise<Pick<StandingsPage | Teams, "podium">>} */
    load: async (tournament) =>
      mayHavePodium(tournament)
        ? live.request("GET", tournament.team_boards ? "/teams" : "/standings?limit=1")
        : { podium: [] },
    show({ podium }, tournament) {
      redraw(steps, podium, () => podium.map((place) => step(place, tournament)));
      onShow(podium.length > 0);
    },
  });
  live.follow(part.update);
  live.every(TRY_AGAIN_MS, part.update);
  return part;
}
