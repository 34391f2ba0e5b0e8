import { hold } from "./clicks.js";
import { h } from "./dom.js";
import { toast } from "./notices.js";
import { button, iconButton } from "./widgets.js";
/** @import { Child } from "./dom.js" */

/** @param {string} title @param {...Child} content */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onmousedown: ({ target }) => target === dialog && close(),
    },
    h("div", {}, h("header", {}, h("h2", {}, title), iconButton("close", "Close", close)), content),
  );
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/**
 * Asks before `action`, and stays open with the reason if that fails. `text` is a paragraph, or a list of
 * them.
 * @param {{ title: string, text: Child, verb: string, action: () => unknown, kind?: string,
 *   refusal?: string }} question
 */
export function confirmAction({ title, text, verb, action, kind = "danger", refusal = "Cancel" }) {
  const proceed = async () => {
    await action();
    dialog.close();
  };
  const yes = button(verb, proceed, { kind });
  hold(yes);
  const dialog = openDialog(
    title,
    [text].flat().map((paragraph) => paragraph && h("p", {}, paragraph)),
    h(
      "div.foot",
      {},
      h(
        "div.row",
        {},
        button(refusal, () => dialog.close()),
        yes,
      ),
    ),
  );
  return dialog;
}

/** @param {string} text @param {string} what */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.`);
  } catch {
    // Browsers keep the clipboard from a page on plain HTTP, as on a home network.
    const field = h("input", { readonly: true, value: text, "aria-label": what });
    openDialog(`Copy the ${what.toLowerCase()}`, field);
    field.focus();
    field.select();
  }
}
