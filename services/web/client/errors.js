// Refusals.

export const BAD_TOKEN = new Set(["unauthorized", "token_expired", "guests_disabled"]);

/** A refusal. `code` is the server's stable code, or "unreachable", "unexpected_answer" or "closed". */
export class ArbiterError extends Error {
  /** @param {string} code @param {string} [detail] */
  constructor(code, detail) {
    super(detail ?? code);
    this.name = "ArbiterError";
    this.code = code;
  }
}
