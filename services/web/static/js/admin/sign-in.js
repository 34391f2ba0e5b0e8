import { h } from "../dom.js";
import { Mistake, codeOf, explain } from "../errors.js";
import { setTitle } from "../notices.js";
import { showPage } from "../router.js";
import { button, form, formFoot } from "../widgets.js";
import { access, signIn, tryKey } from "./api.js";
/** @import { FormValues } from "../widgets.js" */

const WRONG_KEY = "That is not this server's admin key, nor a moderator's.";
const REFUSALS = {
  unauthorized: WRONG_KEY,
  not_admin: "That is a player's token, and not the admin key.",
  not_found: "This server now runs without an admin key.",
  rate_limited: "Too many wrong keys have come from this address. Wait a few seconds, and try again.",
};

export async function signInPage() {
  const refusal = await tryKey(null).catch(codeOf);
  return refusal === "not_found" ? keylessServer() : keyForm();
}

function keyForm() {
  setTitle("Sign in");
  /** @param {FormValues} fields */
  const submit = async (fields) => {
    const key = fields.key.trim();
    // A key is printable ASCII, and a header could not carry anything else.
    if (!/^[!-~]+$/.test(key)) throw new Mistake(WRONG_KEY);
    await signIn(key).catch(explain(REFUSALS));
  };
  const field = h("input", {
    type: "password",
    name: "key",
    required: true,
    autofocus: true,
    autocomplete: "current-password",
  });
  return h(
    "section.card.gate",
    {},
    h("h1", {}, "Sign in"),
    access.endedBecause
      ? h("p.problem", { role: "alert" }, access.endedBecause)
      : h("p.muted", {}, "With the server's admin key, or your key as a moderator. Only this tab keeps it."),
    form(submit, h("label.field", {}, "Key", field), formFoot("Sign in")),
  );
}

function keylessServer() {
  setTitle("No admin key");
  return h(
    "section.card.gate",
    {},
    h("h1", {}, "This server has no admin key"),
    h("p.muted", {}, "Without one it has no admin API. Make a key, and start the server with it:"),
    h("pre", {}, 'openssl rand -hex 24\nmake run ARGS="--admin-key KEY"'),
    button("Look again", showPage, { kind: "primary" }),
  );
}
