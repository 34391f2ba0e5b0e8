// Registers players from a spreadsheet's CSV file.
import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { Mistake, present } from "../errors.js";
import { toast } from "../notices.js";
import { showPage } from "../router.js";
import { form, formFoot } from "../widgets.js";
import { count } from "../words.js";
import { postCsv } from "./api.js";
/** @import { RegisteredPlayers } from "api" */

const EXAMPLE = "id,name,groups\npupil-1,Ada,school:north";

export function uploadList() {
  const field = h("input", { type: "file", accept: ".csv,.tsv,.txt", required: true });
  const send = async () => {
    const file = present(field.files?.[0]);
    // A browser refuses to read a file that has changed since it was chosen, so a mended one is chosen anew.
    field.value = "";
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Mistake("The file could not be read. Choose it again.");
    });
    /** @type {RegisteredPlayers} */
    const { players } = await postCsv("POST players", bytes);
    await showPage();
    const ungrouped = players.filter(({ groups }) => !groups?.length).length;
    toast(
      `Stored ${count(players.length, "player")}${ungrouped ? `, ${ungrouped} of them in no group` : ""}.`,
    );
  };
  openDialog(
    "Upload a list of players",
    form(
      send,
      h("p", {}, "Up to 1,000 rows. A new id registers a player, and a known one changes them."),
      h("pre", {}, EXAMPLE),
      h("p.muted", {}, "Make the groups first. A row's groups replace all of that player's."),
      h("label.field", {}, "CSV file", field),
      formFoot("Upload"),
    ),
  );
}
