// All that the client needs from outside. No other module touches the network, a timer or a clock.

export interface SocketListener {
  onOpen(): void;
  onText(text: string): void;
  /** Also called if the socket never opens. */
  onClose(): void;
}

export interface Socket {
  send(text: string): void;
  close(): void;
}

/** The part of an `AbortSignal` that the client uses. */
export interface Signal {
  readonly aborted: boolean;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

export interface HttpRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body: string | undefined;
  /** The request must fail if the server is silent for this long. */
  patienceMs: number;
  signal: Signal | undefined;
}

export interface HttpResponse {
  status: number;
  isJson: boolean;
  text: string;
}

export interface Platform {
  openSocket(url: string, listener: SocketListener): Socket;
  /** Rejects if no whole answer comes. */
  sendRequest(request: HttpRequest): Promise<HttpResponse>;
  /** Returns a function that stops the timer. */
  startTimer(delayMs: number, action: () => void): () => void;
  /** Returns roughly the Unix time in milliseconds. It must not jump when somebody sets the device's date. */
  nowMs(): number;
  /** Returns a number from 0 up to 1. */
  random(): number;
  /** Takes an error that no caller waits for, such as one that a listener has thrown. */
  reportError(error: unknown): void;
}

export type WebSocketClass = new (url: string) => Socket & {
  readonly readyState: number;
  onopen: (() => void) | null;
  onmessage: ((event: { data: string }) => void) | null;
  onclose: (() => void) | null;
  onerror: (() => void) | null;
};

// The package is compiled without the types of the DOM or of Node, so these are the only globals that it can
// use. Browsers and React Native have them all.
declare const WebSocket: WebSocketClass;
declare const AbortController: new () => { signal: Signal; abort(): void };
declare const performance: { now(): number };
declare const console: { error(error: unknown): void };
declare function setTimeout(action: () => void, delayMs: number): unknown;
declare function clearTimeout(timer: unknown): void;
declare function fetch(
  url: string,
  options: object,
): Promise<{ status: number; headers: { get(name: string): string | null }; text(): Promise<string> }>;

const OPEN = 1;

export function openSocketOf(Class: WebSocketClass, url: string, listener: SocketListener): Socket {
  const socket = new Class(url);
  socket.onopen = () => listener.onOpen();
  socket.onmessage = ({ data }) => listener.onText(data);
  socket.onclose = () => listener.onClose();
  socket.onerror = () => {}; // A close follows each error. Node would throw an error that has no listener.
  return {
    // A socket is closed some time before `onclose` says so. A browser logs an error for each send meanwhile.
    send: (text) => socket.readyState === OPEN && socket.send(text),
    close: () => socket.close(),
  };
}

// React Native cannot read a body in pieces, so a limit on silence has to be one on the whole body.
const DOWNLOAD_PATIENCE_MS = 600_000;

async function sendRequest({ url, patienceMs, signal, ...options }: HttpRequest): Promise<HttpResponse> {
  const controller = new AbortController();
  const abort = () => controller.abort();
  let timer = setTimeout(abort, patienceMs);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(url, { ...options, signal: controller.signal });
    const isJson = response.headers.get("Content-Type")?.includes("json") ?? false;
    clearTimeout(timer);
    timer = setTimeout(abort, isJson ? patienceMs : DOWNLOAD_PATIENCE_MS);
    return { status: response.status, isJson, text: await response.text() };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

export function usualPlatform(): Platform {
  const originMs = Date.now() - performance.now();
  return {
    openSocket: (url, listener) => openSocketOf(WebSocket, url, listener),
    sendRequest,
    startTimer(delayMs, action) {
      const timer = setTimeout(action, delayMs);
      return () => clearTimeout(timer);
    },
    nowMs: () => originMs + performance.now(),
    random: () => Math.random(),
    reportError: (error) => console.error(error),
  };
}
