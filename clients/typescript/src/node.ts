// The package as Node imports it. Node 20 has no WebSocket of its own.

import WebSocket from "ws";
import { Arbiter as AnyArbiter, type ArbiterOptions } from "./arbiter.js";
import { type Platform, openSocketOf } from "./platform.js";

export * from "./index.js";

// Closing a dead socket would otherwise keep Node running for 30 s.
class PromptSocket extends WebSocket {
  constructor(url: string) {
    super(url, { closeTimeout: 1_000 });
  }
}

const openSocket: Platform["openSocket"] = (url, listener) => openSocketOf(PromptSocket, url, listener);

export class Arbiter extends AnyArbiter {
  constructor(options: ArbiterOptions) {
    super({ ...options, platform: { openSocket, ...options.platform } });
  }
}
