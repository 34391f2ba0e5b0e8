import { h } from "./dom.js";
import { errorWords } from "./errors.js";
import { icon } from "./icons.js";
import { setTitle, showError } from "./notices.js";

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
      if (home?.isConnected) showProblem(home, error);
      else showError(error);
    } finally {
      busy = false;
      element.removeAttribute("aria-busy");
    }
  };
}

function showProblem(home, error) {
  const problem = h("p.problem", { role: "alert" }, errorWords(error));
  const foot = home.querySelector(".foot");
  if (foot) foot.prepend(problem);
  else home.append(problem);
  (foot ?? problem).scrollIntoView({ block: "nearest" });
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

/** A form's button and, above it, any error. It stays in view however long the form is. */
export const formFoot = (label) => h("div.foot", {}, submitButton(label));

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

/** A page that only has something to say. */
export function messageSheet(title, text, ...actions) {
  setTitle(title);
  const home = h("a.button.plain", { href: "/" }, "Back to the start");
  return h(
    "section.sheet.card",
    {},
    h("h1", {}, title),
    h("p.muted", {}, text),
    h("div.row", {}, actions, home),
  );
}

/** The frame of a plain page: its title, any `tools` beside that, and a column of cards. */
export function column({ title, tools }, ...content) {
  setTitle(title);
  return h("div.column", {}, h("header", {}, h("h1", {}, title), tools), content);
}

/** A card with a heading, whose rows reach from edge to edge. */
export const listCard = (title, ...rows) => h("section.card.list", {}, title && h("h2", {}, title), rows);
