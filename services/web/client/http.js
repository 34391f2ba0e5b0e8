// HTTP requests.

import { ArbiterError } from "./errors.js";
import { backOffMs, sleep } from "./timers.js";

const HTTP_ATTEMPTS = 5;

export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Tries again while the server is away. Every try has the same key, so a command takes effect once.
 * @param {string} method @param {string} url @param {unknown} body @param {string | null} token
 * @param {AbortSignal} [signal]
 */
export async function fetchWithRetries(method, url, body, token, signal) {
  /** @type {Record<string, string>} */
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body) headers["Content-Type"] = "application/json";
  if (method === "POST") headers["Idempotency-Key"] = randomKey();
  for (let attempt = 1; ; attempt++) {
    try {
      return await fetchOnce(url, { method, headers, signal, body: body ? JSON.stringify(body) : null });
    } catch (error) {
      const passing = error instanceof ArbiterError && ["unavailable", "unreachable"].includes(error.code);
      if (!passing || attempt === HTTP_ATTEMPTS) throw error;
      await sleep(backOffMs(attempt));
    }
  }
}

/** @param {string} url @param {RequestInit} options */
async function fetchOnce(url, options) {
  let response, body;
  try {
    response = await fetch(url, options);
    const text = await response.text();
    body = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text;
  } catch {
    if (options.signal?.aborted) throw new ArbiterError("closed", "The request was called off.");
    throw new ArbiterError("unreachable", "The server cannot be reached.");
  }
  if (response.ok) return body;
  // An answer without a code comes from a proxy in front of the server.
  const code = body.code ?? (response.status >= 502 ? "unavailable" : "unexpected_answer");
  throw new ArbiterError(code, body.detail ?? `The server answered ${response.status}.`);
}
