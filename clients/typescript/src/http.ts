// HTTP requests.

import { ArbiterError, BAD_TOKEN } from "./errors.js";
import type { HttpRequest, Platform, Signal } from "./platform.js";
import { backOffMs, randomKey, sleep } from "./timers.js";
import type { Tokens } from "./tokens.js";

export interface RequestOptions {
  /** Parameters for the address. A null or undefined one is left out. */
  query?: Record<string, string | number | boolean | null | undefined>;
  signal?: Signal;
}

/** Hears what the answers show about the current token. */
export interface HttpOwner {
  onBan(ban: ArbiterError): void;
  onSuccess(method: string, path: string): void;
}

const HTTP_ATTEMPTS = 5;
// The slowest answer is that to a ban, which may wait 15 s for the player's games to be resigned.
const PATIENCE_MS = 20_000;
const LONGEST_WAIT_MS = 30_000; // A long poll may take this much longer.
const SERVER_IS_AWAY = new Set(["unavailable", "unreachable"]);

export class Http {
  #url: string;
  #platform: Platform;
  #tokens: Tokens;
  #owner: HttpOwner;

  constructor(url: string, platform: Platform, tokens: Tokens, owner: HttpOwner) {
    this.#url = url;
    this.#platform = platform;
    this.#tokens = tokens;
    this.#owner = owner;
  }

  /** Tries again while the server is away. Every try has the same key, so a command takes effect once. */
  async request<Answer>(method: string, path: string, body?: unknown, options: RequestOptions = {}) {
    const request = this.#prepare(method, path, body, options);
    // A sign-up is refused on a server without guests, and that says nothing about the token.
    let token = method === "POST" && path === "/v1/players" ? null : await this.#tokens.usable();
    for (let attempt = 1; ; attempt++) {
      try {
        const answer = await this.#send(request, token);
        this.#tokens.noteAccepted(token);
        if (token === this.#tokens.current) this.#owner.onSuccess(method, path);
        return answer as Answer;
      } catch (error) {
        if (!(error instanceof ArbiterError)) throw error;
        if (error.code === "banned" && token === this.#tokens.current) this.#owner.onBan(error);
        const isRenewable = token && BAD_TOKEN.has(error.code) && this.#tokens.noteRefused(token, error);
        if (attempt === HTTP_ATTEMPTS || !(isRenewable || SERVER_IS_AWAY.has(error.code))) throw error;
        if (isRenewable) token = await this.#tokens.usable();
        else await sleep(this.#platform, backOffMs(this.#platform, attempt));
      }
    }
  }

  #prepare(method: string, path: string, body: unknown, { query = {}, signal }: RequestOptions): HttpRequest {
    const parameters = Object.entries(query).flatMap(([name, value]) =>
      value == null ? [] : [`${name}=${encodeURIComponent(value)}`],
    );
    const url = this.#url + path + (parameters.length ? `?${parameters.join("&")}` : "");
    const isText = typeof body === "string";
    const headers: Record<string, string> = {};
    if (body) headers["Content-Type"] = isText ? "text/plain; charset=utf-8" : "application/json";
    if (method === "POST") headers["Idempotency-Key"] = randomKey(this.#platform);
    const patienceMs = PATIENCE_MS + (/[?&]wait=/.test(url) ? LONGEST_WAIT_MS : 0);
    const text = isText ? body : body ? JSON.stringify(body) : undefined;
    return { method, url, headers, body: text, patienceMs, signal };
  }

  async #send(request: HttpRequest, token: string | null): Promise<unknown> {
    if (token && /[^ -~]/.test(token))
      throw new ArbiterError("unauthorized", "The token has characters that no header can carry.");
    const headers = token ? { ...request.headers, Authorization: `Bearer ${token}` } : request.headers;
    const calledOff = () =>
      request.signal?.aborted && new ArbiterError("closed", "The request was called off.");
    if (calledOff()) throw calledOff();
    let response, body;
    try {
      response = await this.#platform.sendRequest({ ...request, headers });
      body = response.isJson && response.text ? JSON.parse(response.text) : response.text;
    } catch {
      throw calledOff() || new ArbiterError("unreachable", "The server cannot be reached.");
    }
    if (response.status < 300) return body;
    if (body?.code) throw new ArbiterError(body.code, body.detail, body);
    // An answer without a code comes from a proxy in front of the server.
    const code = response.status >= 502 ? "unavailable" : "unexpected_answer";
    throw new ArbiterError(code, `The server answered ${response.status}.`);
  }
}
