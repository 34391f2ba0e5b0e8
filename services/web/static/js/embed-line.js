// The line of HTML that shows a game or a tournament on another site.
import { copy, openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { button } from "./widgets.js";

/** @param {string} path The part after /embed. @param {string} title @param {string} remark */
export function openEmbedLine(path, title, remark) {
  const line = `<iframe src="${location.origin}/embed${path}" title="${title}" width="360" height="480" style="border: 0; max-width: 100%"></iframe>`;
  const dialog = openDialog(
    "Show it on your site",
    h("p.muted", {}, `Paste this line into your page. ${remark}`),
    h(
      "label.field",
      {},
      "The line to paste",
      h("textarea", { readonly: true, onfocus: ({ currentTarget }) => currentTarget.select() }, line),
    ),
    h(
      "div.foot",
      {},
      button("Copy the line", () => copy(line, "Embed code").then(() => dialog.close()), { kind: "primary" }),
    ),
  );
}
