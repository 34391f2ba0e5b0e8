import { h } from "./dom.js";
import { icon } from "./icons.js";
import { showError, toast } from "./notices.js";

/** An event handler that runs one `action` at a time, and shows its error. */
function guarded(action) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    const element = event.currentTarget;
    const home = element.closest("form, dialog > div"); // a toast would lie behind a dialog
    home?.querySelector(".problem")?.remove();
    element.setAttribute("aria-busy", "true");
    try {
      await action(event);
    } catch (error) {
      if (home && error.code) home.append(h("p.problem", { role: "alert" }, error.message));
      else showError(error);
    } finally {
      busy = false;
      element.removeAttribute("aria-busy");
    }
  };
}

export function button(label, action, { kind = "plain", symbol, ...attributes } = {}) {
  return h(
    `button.button.${kind}`,
    { type: "button", onclick: guarded(action), ...attributes },
    symbol && icon(symbol),
    label,
  );
}

export function iconButton(symbol, label, onclick) {
  return h(
    "button.icon-button",
    { type: "button", "aria-label": label, title: label, onclick },
    icon(symbol),
  );
}

export const submitButton = (label) => h("button.button.primary", { type: "submit" }, label);

/** A form whose `action` gets the values of its fields. */
export function form(action, ...children) {
  const onsubmit = guarded((event) => action(Object.fromEntries(new FormData(event.target))));
  return h("form", { onsubmit }, children);
}

/** A row of radio buttons. `options` are [value, ...label]. */
export function choice(legend, name, options, selected) {
  const radio = ([value, ...label]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, value, checked: value === selected }),
      h("span", {}, label),
    );
  return h(`fieldset.choice.choice-${name}`, {}, h("legend", {}, legend), h("div", {}, options.map(radio)));
}

export function checkbox(name, label, hint) {
  return h(
    "label.checkbox",
    {},
    h("input", { type: "checkbox", name }),
    h("span", {}, label, hint && h("small", {}, hint)),
  );
}

export function openDialog(title, ...content) {
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onmousedown: ({ target }) => target === dialog && dialog.close(),
    },
    h(
      "div",
      {},
      h(
        "header",
        {},
        h("h2", {}, title),
        iconButton("close", "Close", () => dialog.close()),
      ),
      content,
    ),
  );
  document.body.appendChild(dialog).showModal();
  return dialog;
}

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

/** A page that only has something to say. */
export function messageSheet(title, text, ...actions) {
  const home = h("a.button.plain", { href: "/" }, "Back to the start");
  return h(
    "section.sheet.card",
    {},
    h("h1", {}, title),
    h("p.muted", {}, text),
    h("div.row", {}, actions, home),
  );
}
