// Checks the hand-written arbiter.d.ts against the module's source. This file is only compiled, never run.

import type * as declared from "/arbiter.js";
import type * as written from "../../services/web/client/index.js";

type Strays<A, B> = Exclude<keyof A, keyof B> | Exclude<keyof B, keyof A>;
/** The names that only one side has, or that the two sides give different types. */
type Drift<A, B> =
  | Strays<A, B>
  | { [Name in keyof A & keyof B]: Same<A[Name], B[Name]> extends true ? never : Name }[keyof A & keyof B];
type Same<A, B> = [Parts<A>, Parts<B>] extends [Parts<B>, Parts<A>] ? true : false;
/** Functions are taken apart, because TypeScript compares their parameters loosely. */
type Parts<T> = T extends (...parameters: infer P) => infer R
  ? [P, R]
  : T extends new (...parameters: infer P) => unknown
    ? P
    : T;
type None<Names extends never> = Names;
/** These are skipped, as the source inherits them from EventTarget. The type of `#emit` checks the events. */
type Listening = "addEventListener" | "removeEventListener";

export type Exports = None<Drift<typeof declared, typeof written>>;
export type Members = None<Exclude<Drift<declared.Arbiter, written.Arbiter>, Listening>>;
export type ErrorMembers = None<Drift<declared.ArbiterError, written.ArbiterError>>;
