// The package as browsers and React Native import it.

export { Arbiter, type ArbiterOptions } from "./arbiter.js";
export { ArbiterError } from "./errors.js";
export type { ArbiterEventMap } from "./events.js";
export { applyEvent, remainingMs } from "./game.js";
export type { Api } from "./generated/api.js";
export type * from "./generated/types.js";
export type { HttpRequest, HttpResponse, Platform, Socket, SocketListener } from "./platform.js";
export type { SeekSettings } from "./seeker.js";
