// The package as a server offers it at /arbiter.js, where `url` may be left out.

import { Arbiter as AnyArbiter, type ArbiterOptions } from "./arbiter.js";

export * from "./index.js";

// Hermes cannot compile a module's `meta.url`, so the origin is read from a stack trace.
const MODULE_ORIGIN = /https?:\/\/[^/]+/.exec(new Error().stack ?? "")?.[0] ?? "";

export class Arbiter extends AnyArbiter {
  /** `url` is by default the origin that served the module. */
  constructor({ url = MODULE_ORIGIN, ...options }: Partial<ArbiterOptions> = {}) {
    super({ url, ...options });
  }
}
