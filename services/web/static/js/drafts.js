// What the visitor has typed or chosen on a page and not yet sent. Back, reload and a rebuilt page bring it back.
import { keepPlace, keptPlace } from "./place.js";
import { thisTab } from "./storage.js";

// A form that shows stored settings has no drafts, since a choice that came back would look as if it were saved.
const FIELDS = ":is(input, select, textarea)[name]:not([type=password], [type=file], .stored *)";

/** Safari limits how often a history entry may be changed, so the entry holds only the key to its drafts. */
function keyOfPage() {
  if (!keptPlace().drafts) keepPlace({ drafts: `drafts.${Math.random()}` });
  return /** @type {string} */ (keptPlace().drafts);
}

/** @param {string | undefined} key @returns {Record<string, string | boolean>} */
const draftsUnder = (key) => JSON.parse((key && thisTab.recall(key)) ?? "{}");

/** @param {Element} main */
export function keepDrafts(main) {
  main.addEventListener("input", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (!field.matches(FIELDS)) return;
    const [key, value] = [keyOfPage(), field.type === "checkbox" ? field.checked : field.value];
    thisTab.remember(key, JSON.stringify({ ...draftsUnder(key), [field.name]: value }));
  });
}

/** @param {Element} main */
export function restoreDrafts(main) {
  const drafts = draftsUnder(keptPlace().drafts);
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (main.querySelectorAll(FIELDS))) {
    const draft = drafts[field.name];
    const property = field.type === "checkbox" || field.type === "radio" ? "checked" : "value";
    const wanted = field.type === "radio" ? field.value === draft || undefined : draft;
    if (wanted === undefined || field[property] === wanted) continue;
    Object.assign(field, { [property]: wanted });
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

/**
 * Runs `send`, and then forgets the form's drafts. The key is read first, since `send` may open another page.
 * @param {HTMLFormElement} form @param {() => unknown} send
 */
export async function sendDrafts(form, send) {
  const key = form.closest("main") && keptPlace().drafts;
  await send();
  if (!key) return;
  const kept = Object.entries(draftsUnder(key)).filter(([name]) => !form.elements.namedItem(name));
  thisTab.remember(key, JSON.stringify(Object.fromEntries(kept)));
}
