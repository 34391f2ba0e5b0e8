// Refusals.

import type { Problem } from "./generated/types.js";

/** The codes by which the server refuses the token itself. */
export const BAD_TOKEN = new Set(["unauthorized", "token_expired", "guests_disabled"]);

/** A refusal by the server, or a failure to reach it. */
export class ArbiterError extends Error {
  /** The server's stable code, or "unreachable", "unexpected_answer", "seek_ended" or "closed". */
  code: string;
  /** Under a broad code such as "not_allowed", the stable name of the cause. */
  reason: string | undefined;
  /** All that the server said, with the values that go with `reason`. */
  problem: Partial<Problem>;

  constructor(code: string, detail?: string, problem: Partial<Problem> = {}) {
    super(detail ?? code);
    this.name = "ArbiterError";
    this.code = code;
    this.reason = problem.reason ?? undefined;
    this.problem = problem;
  }
}
