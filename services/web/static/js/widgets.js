import { h } from "./dom.js";
import { sendDrafts } from "./drafts.js";
import { errorWords } from "./errors.js";
import { icon } from "./icons.js";
import { setTitle, showError } from "./notices.js";
/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/** @typedef {Record<string, string>} FormValues A form's fields by name. An unticked box is left out. */
/** @typedef {{ kind?: string, symbol?: IconName } & Attributes} ButtonOptions */

/**
 * Returns an event handler that runs one `action` at a time, and shows its error.
 * @template {Event & { currentTarget: Element }} E @param {(event: E) => unknown} action
 * @returns {(event: E) => Promise<void>}
 */
function guarded(action) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    const element = event.currentTarget;
    // An error is shown inside its form or dialog, because a toast would lie behind a dialog.
    const home = element.closest("form, dialog > div");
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

/** @param {Element} home @param {unknown} error */
function showProblem(home, error) {
  const problem = h("p.problem", { role: "alert" }, errorWords(error));
  const foot = home.querySelector(".foot");
  if (foot) foot.prepend(problem);
  else home.append(problem);
  (foot ?? problem).scrollIntoView({ block: "nearest" });
}

/**
 * @param {Child} label @param {(event: MouseEvent & { currentTarget: HTMLElement }) => unknown} action
 * @param {ButtonOptions} [options]
 */
export function button(label, action, { kind = "plain", symbol, ...attributes } = {}) {
  return h(
    `button.button.${kind}`,
    { type: "button", onclick: guarded(action), ...attributes },
    symbol && icon(symbol),
    label,
  );
}

/** @param {IconName} symbol @param {string} label @param {Attributes["onclick"]} onclick */
export function iconButton(symbol, label, onclick) {
  return h(
    "button.icon-button",
    { type: "button", "aria-label": label, title: label, onclick },
    icon(symbol),
  );
}

/** @param {string} label */
export const submitButton = (label) => h("button.button.primary", { type: "submit" }, label);

/**
 * Builds the foot that holds a form's button, and later any error. It stays in view however long the form is.
 * @param {string} label
 */
export const formFoot = (label) => h("div.foot", {}, submitButton(label));

/** @param {HTMLFormElement} element @returns {FormValues} */
export const formValues = (element) =>
  Object.fromEntries([...new FormData(element)].map(([name, text]) => [name, `${text}`]));

/**
 * Builds a form whose `action` gets the values of its fields.
 * @param {(values: FormValues) => unknown} action @param {...Child} children
 */
export function form(action, ...children) {
  /** @type {HTMLFormElement} */
  const element = h(
    "form",
    { onsubmit: guarded(() => sendDrafts(element, () => action(formValues(element)))) },
    children,
  );
  return element;
}

/**
 * Builds a row of radio buttons. Each option is [value, ...label].
 * @param {string} legend @param {string} name @param {Child[][]} options
 * @param {string | number | null} [selected]
 * @param {(index: number) => unknown} [onChange] It is given the index of the option that the user picks.
 */
export function choice(legend, name, options, selected, onChange) {
  /** @param {Child[]} option @param {number} index */
  const radio = ([value, ...label], index) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name,
        value,
        checked: value === selected,
        onchange: () => onChange?.(index),
      }),
      h("span", {}, label),
    );
  return h(`fieldset.choice.choice-${name}`, {}, h("legend", {}, legend), h("div", {}, options.map(radio)));
}

/** @param {string} name @param {string} label @param {string} [hint] */
export function checkbox(name, label, hint) {
  return h(
    "label.checkbox",
    {},
    h("input", { type: "checkbox", name }),
    h("span", {}, label, hint && h("small", {}, hint)),
  );
}

/**
 * Builds a page that only has something to say.
 * @param {string} title @param {Child} text @param {...Child} actions
 */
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

/**
 * Builds the frame of a plain page: its title, any `tools` beside that, and a column of cards.
 * @param {{ title: string, tools?: Child }} heading @param {...Child} content
 */
export function column({ title, tools }, ...content) {
  setTitle(title);
  return h("div.column", {}, h("header", {}, h("h1", {}, title), tools), content);
}

/** Builds a card whose rows reach from edge to edge. @param {Child} title @param {...Child} rows */
export const listCard = (title, ...rows) => h("section.card.list", {}, title && h("h2", {}, title), rows);
