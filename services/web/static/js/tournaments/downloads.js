// The files that a tournament can be saved as.
import { download } from "../dom.js";
import { button } from "../widgets.js";
/** @import { LiveTournament } from "./live.js" */

// Excel needs this mark to read a file as UTF-8, and a browser drops it as it decodes the server's answer.
const BYTE_ORDER_MARK = "\uFEFF";

/** @param {LiveTournament} live */
export function downloads(live) {
  const { system, code, team_boards } = live.tournament;
  /**
   * @param {string} label @param {string} title
   * @param {{ part: string, extension: string, type: string }} source
   */
  const file = (label, title, { part, extension, type }) => {
    async function save() {
      const text = await live.request("GET", part);
      download(`tournament-${code}.${extension}`, `${type === "text/csv" ? BYTE_ORDER_MARK : ""}${text}`, type);
    }
    return button(label, save, { symbol: "download", title });
  };
  return [
    file("PGN", "All the games", { part: "/pgn", extension: "pgn", type: "application/x-chess-pgn" }),
    (system === "swiss" || system === "round_robin") &&
      file("TRF", "FIDE's tournament report", { part: "/trf", extension: "trf", type: "text/plain" }),
    team_boards &&
      file("Teams CSV", "The teams' standings, for a spreadsheet", {
        part: "/teams.csv",
        extension: "teams.csv",
        type: "text/csv",
      }),
    file(team_boards ? "Players CSV" : "CSV", "The players' standings, for a spreadsheet", {
      part: "/standings.csv",
      extension: "csv",
      type: "text/csv",
    }),
  ];
}
