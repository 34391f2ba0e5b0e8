// Arbiter's client, built from clients/typescript by `make clients`. Do not edit.

// Refusals.
/** The codes by which the server refuses the token itself. */
const BAD_TOKEN = new Set(["unauthorized", "token_expired", "guests_disabled"]);
/** A refusal by the server, or a failure to reach it. */
class ArbiterError extends Error {
    /** The server's stable code, or "unreachable", "unexpected_answer", "seek_ended" or "closed". */
    code;
    /** Under a broad code such as "not_allowed", the stable name of the cause. */
    reason;
    /** All that the server said, with the values that go with `reason`. */
    problem;
    constructor(code, detail, problem = {}) {
        super(detail ?? code);
        this.name = "ArbiterError";
        this.code = code;
        this.reason = problem.reason ?? undefined;
        this.problem = problem;
    }
}

// What a client emits. React Native has no `EventTarget`, so this is the part of one that apps use.
class Emitter {
    #listeners = new Map();
    addEventListener(type, listener, { once, signal } = {}) {
        if (signal?.aborted)
            return;
        const remove = () => this.removeEventListener(type, listener);
        const listeners = this.#listeners.get(type) ?? new Map();
        this.#listeners.set(type, listeners);
        listeners.set(listener, (event) => {
            if (once)
                remove();
            listener(event);
        });
        signal?.addEventListener("abort", remove);
    }
    removeEventListener(type, listener) {
        this.#listeners.get(type)?.delete(listener);
    }
    /** Yields the listeners of an event, but for those that are added or removed while it is told. */
    *listenersOf(type) {
        const listeners = this.#listeners.get(type);
        for (const [key, call] of [...(listeners ?? [])])
            if (listeners?.has(key))
                yield call;
    }
}

// All that the client needs from outside. No other module touches the network, a timer or a clock.
const OPEN = 1;
function openSocketOf(Class, url, listener) {
    const socket = new Class(url);
    socket.onopen = () => listener.onOpen();
    socket.onmessage = ({ data }) => listener.onText(data);
    socket.onclose = () => listener.onClose();
    socket.onerror = () => { }; // A close follows each error. Node would throw an error that has no listener.
    return {
        // A socket is closed some time before `onclose` says so. A browser logs an error for each send meanwhile.
        send: (text) => socket.readyState === OPEN && socket.send(text),
        close: () => socket.close(),
    };
}
// React Native cannot read a body in pieces, so a limit on silence has to be one on the whole body.
const DOWNLOAD_PATIENCE_MS = 600_000;
async function sendRequest({ url, patienceMs, signal, ...options }) {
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
    }
    finally {
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
    }
}
function usualPlatform() {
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

// Waiting, and chance.
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3_000;
/**
 * Returns a wait that doubles with each failure. The jitter keeps clients that failed together from returning
 * together.
 */
const backOffMs = (platform, failures, longestMs = LONGEST_RETRY_MS) => Math.min(longestMs, FIRST_RETRY_MS * 2 ** failures) * (1 - platform.random() / 2);
/** Returns a text that no other client of this player's will draw. It need not be secret. */
const randomKey = (platform) => [1, 2, 3].map(() => Math.floor(platform.random() * 2 ** 32).toString(36)).join("");
const sleep = (platform, delayMs) => new Promise((resolve) => platform.startTimer(delayMs, resolve));
/** Timers by name. Starting a timer replaces any other of the same name. */
class Timers {
    #platform;
    #running = new Map();
    constructor(platform) {
        this.#platform = platform;
    }
    start(name, delayMs, action) {
        this.stop(name);
        const fire = () => {
            this.#running.delete(name);
            action();
        };
        this.#running.set(name, this.#platform.startTimer(delayMs, fire));
    }
    startIfIdle(name, delayMs, action) {
        if (!this.isRunning(name))
            this.start(name, delayMs, action);
    }
    isRunning(name) {
        return this.#running.has(name);
    }
    stop(name) {
        this.#running.get(name)?.();
        this.#running.delete(name);
    }
    stopAll() {
        this.#running.forEach((stop) => stop());
        this.#running.clear();
    }
}

// Socket commands, each of which is sent until it is answered.
const TRY_AGAIN = new Set(["unavailable", "rate_limited"]);
const LONGEST_RESEND_MS = 1_000;
// The server closes the socket on a frame that is far too large, so resending one would never end.
const MOST_MESSAGE_CHARACTERS = 16_384;
class Commands {
    #connection;
    #platform;
    #onAnswered;
    #lastRef = 0;
    /** Commands and their retry timers are both kept by `ref`. */
    #unanswered = new Map();
    #timers;
    constructor(connection, platform, onAnswered) {
        this.#connection = connection;
        this.#platform = platform;
        this.#onAnswered = onAnswered;
        this.#timers = new Timers(platform);
    }
    get waiting() {
        return [...this.#unanswered.values()].map(({ message }) => message);
    }
    send(command, onResult = () => { }) {
        // The server knows a resent line of chat by its `ref`, so that must differ from any earlier client's.
        const ref = (command.type === "chat" ? randomKey(this.#platform) : "") + ++this.#lastRef;
        const message = { ...command, ref };
        if (JSON.stringify(message).length > MOST_MESSAGE_CHARACTERS)
            return onResult(new ArbiterError("too_large", "A message on the socket may have 16 KiB."));
        this.#unanswered.set(ref, { message, onResult, failures: 0 });
        this.#connection.ask(message);
        this.#connection.openIfIdle();
    }
    /** Writes waiting commands to a new socket. */
    resend(messages) {
        this.#timers.stopAll();
        for (const message of messages)
            this.#connection.ask(message);
    }
    /** Hands an answer to its command, if that still waits. */
    settle(ref, answer) {
        const command = this.#unanswered.get(ref);
        if (!command)
            return;
        if (answer instanceof ArbiterError && TRY_AGAIN.has(answer.code)) {
            // A watched game may lie on a shard that is down, and no other service could reach it either.
            if (answer.code === "unavailable" && !command.message.type.startsWith("watch"))
                this.#connection.noteUnavailable();
            const waitMs = backOffMs(this.#platform, command.failures++, LONGEST_RESEND_MS);
            return this.#timers.start(ref, waitMs, () => this.#connection.ask(command.message));
        }
        this.#end(command, answer);
        this.#onAnswered(command.message);
    }
    /** Stops sending the commands that match. With an `error` they fail. */
    withdraw(matches, error) {
        for (const command of [...this.#unanswered.values()])
            if (matches(command.message))
                this.#end(command, error);
    }
    #end({ message: { ref }, onResult }, result) {
        this.#timers.stop(ref);
        if (this.#unanswered.delete(ref))
            onResult(result);
    }
}

// The server's time, estimated from pings.
const TIME_SAMPLES = 8;
class ServerTime {
    #platform;
    #samples = [];
    #offsetMs = 0;
    constructor(platform) {
        this.#platform = platform;
    }
    get sampleCount() {
        return this.#samples.length;
    }
    nowMs() {
        return Math.round(this.#platform.nowMs() + this.#offsetMs);
    }
    /** Forgets the samples, since the device may have slept. `serverMs` serves until the next sample. */
    restart(serverMs = this.nowMs()) {
        this.#samples = [];
        this.#offsetMs = serverMs - this.#platform.nowMs();
    }
    /** The quickest of the recent pings sets the time, since it has the smallest error. */
    addSample(serverMs, roundTripMs) {
        const offsetMs = serverMs + roundTripMs / 2 - this.#platform.nowMs();
        // An old sample that contradicts the new one dates from before a sleep, in which the device's timer stood.
        const agreeing = this.#samples.filter((old) => Math.abs(old.offsetMs - offsetMs) <= roundTripMs + old.roundTripMs + 2);
        this.#samples = [{ roundTripMs, offsetMs }, ...agreeing].slice(0, TIME_SAMPLES);
        this.#offsetMs = this.#samples.reduce((a, b) => (b.roundTripMs < a.roundTripMs ? b : a)).offsetMs;
    }
}

// The WebSocket, which is replaced when it closes, falls silent or leads to a service that cannot serve.
const QUIET_LIMIT_MS = 5_000; // The client pings after this much quiet.
// The client pings sooner while a command awaits its answer, and while the player is short of time.
const SHORT_QUIET_LIMIT_MS = 1_000;
// An app that is starting slows the very first ping, so better samples of the time follow soon.
const FIRST_PINGS_EVERY_MS = 500;
// A busy socket is never quiet, so it is pinged this often to keep the estimate of the server's time fresh.
const TIME_PING_EVERY_MS = 60_000;
const SILENCE_LIMIT_MS = 10_000; // The client never waits longer than this for a pong or a handshake.
// The client leaves a service that says nothing for this long after a request.
const ANSWER_LIMIT_MS = 2_500;
// After a server's fault the clocks stand for 5 s. In that time the client can leave one service and try two.
const UNAVAILABLE_LIMIT_MS = 1_500;
const LONGEST_RECONNECT_MS = 1_500;
class Connection {
    time;
    /** Whether the socket is open and, if there is a token, signed in. */
    online = false;
    /** The token that this socket has presented. */
    token = null;
    #url;
    #platform;
    #owner;
    #timers;
    #socket = null;
    #isUsed = false;
    #isOpen = false;
    #failures = 0;
    #pingSentMs = null;
    constructor(url, platform, owner) {
        this.time = new ServerTime(platform);
        this.#url = url;
        this.#platform = platform;
        this.#owner = owner;
        this.#timers = new Timers(platform);
    }
    /** Opens the socket, unless it is open or a reconnect is due. */
    openIfIdle() {
        if (!this.#socket && !this.#timers.isRunning("reconnect"))
            this.#open();
    }
    /** A client that has only ever used HTTP gets no socket. */
    openIfUsed() {
        if (this.#isUsed)
            this.openIfIdle();
    }
    /** A socket belongs to one player, so a token that may be another's needs a new socket. */
    signInAgain() {
        if (this.#isOpen)
            this.#open();
    }
    /** Opens the socket now, or gives an open socket a short time to answer a ping. */
    probe() {
        // A try that follows a failure may hang on a network that has just been replaced.
        if (!this.#socket || (!this.online && this.#failures))
            this.#open();
        if (!this.online)
            return;
        this.#ping();
        this.#awaitWord();
    }
    /** Writes a request. The socket outlasts a slow answer, as long as the service answers a ping meanwhile. */
    ask(message) {
        if (!this.online)
            return;
        this.write(message);
        this.#awaitWord();
        if (!this.#timers.isRunning("short quiet"))
            this.#mindShortQuiet();
    }
    /** While offline the message is dropped. */
    write(message) {
        if (this.online)
            this.#socket?.send(JSON.stringify(message));
    }
    /** The service is left, unless it soon shows that it works. */
    noteUnavailable() {
        this.#timers.startIfIdle("unavailable", UNAVAILABLE_LIMIT_MS, () => this.reconnect());
    }
    reconnect() {
        this.close();
        const waitMs = backOffMs(this.#platform, this.#failures++, LONGEST_RECONNECT_MS);
        this.#timers.start("reconnect", waitMs, () => this.#open());
        this.#owner.onLost();
    }
    close() {
        const socket = this.#socket;
        this.#timers.stopAll();
        this.#socket = this.#pingSentMs = this.token = null;
        this.online = this.#isOpen = false;
        socket?.close();
    }
    #open() {
        this.close();
        if (!this.#owner.permitOpening())
            return;
        const socket = this.#platform.openSocket(this.#url, {
            onOpen: () => socket === this.#socket && this.#signIn(socket),
            onText: (text) => socket === this.#socket && this.#receive(JSON.parse(text)),
            onClose: () => socket === this.#socket && this.reconnect(),
        });
        this.#socket = socket;
        this.#isUsed = true;
        // The limit grows with each failure, since a poor network may need longer to get through at all.
        this.#awaitWord(Math.min(SILENCE_LIMIT_MS, ANSWER_LIMIT_MS * (1 + this.#failures)));
    }
    async #signIn(socket) {
        this.#isOpen = true;
        let token;
        try {
            token = await this.#owner.token();
        }
        catch (error) {
            this.#platform.reportError(error);
            if (socket === this.#socket)
                this.reconnect(); // The next socket asks the app for a token again.
            return;
        }
        if (socket !== this.#socket)
            return;
        this.token = token;
        if (token)
            socket.send(JSON.stringify({ type: "auth", token }));
        else
            this.#goOnline();
    }
    #goOnline(hello) {
        this.online = true;
        this.time.restart(hello?.now);
        this.#ping();
        this.#owner.onOnline();
    }
    #receive(message) {
        this.#timers.stop("answer");
        this.#mindQuiet();
        if (message.type === "pong")
            return this.#pong(message.now);
        // A service that has lost Redis still answers pings, so only other messages show that it works.
        if (message.type !== "error" || message.code !== "unavailable")
            this.#timers.stop("unavailable");
        // A socket that is online gets another `hello` for each renewed token, and has missed nothing.
        if (message.type === "hello" && !this.online)
            this.#goOnline(message);
        this.#owner.onMessage(message);
    }
    #awaitWord(limitMs = ANSWER_LIMIT_MS) {
        this.#timers.startIfIdle("answer", limitMs, () => this.reconnect());
    }
    #mindQuiet() {
        this.#mindShortQuiet();
        this.#timers.start("quiet", QUIET_LIMIT_MS, () => this.#check());
    }
    /** A player's game can start at any time. Only a spectator, who has no clock, gives a ping longer. */
    #check() {
        if (this.token)
            this.probe();
        else
            this.#ping();
    }
    #mindShortQuiet() {
        this.#timers.start("short quiet", SHORT_QUIET_LIMIT_MS, () => {
            if (this.#owner.isShortOfTime() || this.#owner.isAwaitingAnswer())
                this.probe();
        });
    }
    #ping() {
        if (this.#pingSentMs !== null)
            return;
        this.#pingSentMs = this.#platform.nowMs();
        this.write({ type: "ping" });
        this.#timers.start("silence", SILENCE_LIMIT_MS, () => this.reconnect());
    }
    #pong(serverMs) {
        if (this.#pingSentMs === null)
            return;
        this.time.addSample(serverMs, this.#platform.nowMs() - this.#pingSentMs);
        this.#pingSentMs = null;
        this.#failures = 0;
        this.#timers.stop("silence");
        const nextPingMs = this.time.sampleCount < 3 ? FIRST_PINGS_EVERY_MS : TIME_PING_EVERY_MS;
        this.#timers.start("ping", nextPingMs, () => this.#check());
    }
}

// A Game as its events change it.
/** Returns the Game after one of its events. */
function applyEvent(game, event) {
    if (event.type === "snapshot")
        return event.game;
    return { ...game, ...changes(game, event), seq: event.seq, cursor: event.cursor ?? game.cursor };
}
const AT_REST = {
    legal: [],
    touched: null,
    claimable: null,
    draw_offer: null,
    takeback_offer: null,
    abort_at: null,
    claim_win_at: null,
};
function changes(game, event) {
    switch (event.type) {
        case "move": {
            // The rest is not listed, so that a field which a newer server adds reaches the Game too.
            const { type, game_id, at, uci, san, ...position } = event;
            return {
                ...position,
                moves: [...game.moves, { uci, san }],
                status: event.outcome ? "finished" : "active",
                touched: null,
                takeback_offer: null,
                last_move_at: at,
                finished_at: event.outcome ? at : null,
            };
        }
        case "finished":
            return {
                ...AT_REST,
                status: "finished",
                outcome: event.outcome,
                clock: event.clock,
                finished_at: event.at,
            };
        case "corrected":
            return { outcome: event.outcome, settled: false, rating_changes: null };
        case "settled":
            return { settled: true, rating_changes: event.rating_changes };
        case "clock":
            return { clock: event.clock, abort_at: event.abort_at, claim_win_at: event.claim_win_at };
        case "synced":
            return { clock: event.clock };
        case "touched":
            return { touched: event.square, legal: event.legal, claimable: null };
        case "presence":
            return { claim_win_at: event.claim_win_at };
        case "chat": {
            const { seq, by, text, at } = event;
            return text ? { chat_lines: [...(game.chat_lines ?? []), { seq, by, text, at }] } : {};
        }
        case "draw_offered":
            return { draw_offer: event.by };
        case "draw_declined":
            return { draw_offer: null };
        case "takeback_offered":
            return { takeback_offer: event.by };
        case "takeback_declined":
            return { takeback_offer: null };
        case "rematch_offered":
            return { rematch_offer: event.by };
        case "rematch_declined":
        case "rematch_lapsed":
            return { rematch_offer: null };
        case "rematch_started":
            return { rematch_offer: null, rematch_game: event.rematch_game };
        default:
            return {};
    }
}
/**
 * Returns what one side's clock shows at the server's time `nowMs`. After an outage, `clock.at` lies in the
 * future.
 */
function remainingMs(clock, color, nowMs) {
    const spentMs = clock.running === color ? Math.max(0, nowMs - clock.at) : 0;
    return Math.max(0, clock[`${color}_ms`] - spentMs);
}

// Generated from the server's descriptions by `make clients`. Do not edit.
class Api {
    #http;
    constructor(http) {
        this.#http = http;
    }
    /** Become a guest. */
    signUp(body = {}) {
        return this.#http.request("POST", `/v1/players`, body);
    }
    /** Read several players, in the order asked. Those who do not exist are left out. */
    listPlayers(query) {
        return this.#http.request("GET", `/v1/players`, undefined, { query });
    }
    /** Read your name and ratings. */
    getMe() {
        return this.#http.request("GET", `/v1/me`);
    }
    /** Change your name. Games that have begun keep the old one. */
    renameMe(body = {}) {
        return this.#http.request("PATCH", `/v1/me`, body);
    }
    /** Delete yourself. Live games are resigned, and past ones become anonymous. */
    deleteMe() {
        return this.#http.request("DELETE", `/v1/me`);
    }
    /** List your games, newest first. */
    listMyGames(query = {}) {
        return this.#http.request("GET", `/v1/me/games`, undefined, { query });
    }
    /** Download all your games as one PGN, newest first. */
    exportMyGames() {
        return this.#http.request("GET", `/v1/me/games.pgn`);
    }
    /** List the groups that you are in, by id. There are at most 100, and only the operator changes them. */
    listMyGroups() {
        return this.#http.request("GET", `/v1/me/groups`);
    }
    /** List the highest rated players of one speed. Provisional ratings are left out, unless you ask for them. The members of a closed group, and that group's own leaderboard, are shown only with the token of one of them. Such a token is shown nobody else. */
    getLeaderboard(query = {}) {
        return this.#http.request("GET", `/v1/leaderboard`, undefined, { query });
    }
    /** List the public games that are being played, newest first. A page may be short, or empty. */
    listPublicGames(query = {}) {
        return this.#http.request("GET", `/v1/games`, undefined, { query });
    }
    /** Start a game on one device, or against the computer. */
    createGame(body) {
        return this.#http.request("POST", `/v1/games`, body);
    }
    /** Read a player's name and ratings, and whether they are online. */
    getPlayer(playerId) {
        return this.#http.request("GET", `/v1/players/${encodeURIComponent(playerId)}`);
    }
    /** List a player's public games, newest first. That player and the admin get all their games. A page may be short, or empty. */
    listPlayerGames(playerId, query = {}) {
        return this.#http.request("GET", `/v1/players/${encodeURIComponent(playerId)}/games`, undefined, { query });
    }
    /** List a player's rating in one speed, newest first. That player and the admin get the rating after each game. Anybody else gets it after each day. */
    listPlayerRatings(playerId, query = {}) {
        return this.#http.request("GET", `/v1/players/${encodeURIComponent(playerId)}/ratings`, undefined, { query });
    }
    /** List the time controls in which a random opponent can be sought. */
    listPools() {
        return this.#http.request("GET", `/v1/pools`);
    }
    /** Open a room for a friend, who joins by its code or link. Unused, it lasts a day. */
    openRoom(body = {}) {
        return this.#http.request("POST", `/v1/rooms`, body);
    }
    /** List your rooms that nobody has joined yet, newest first. There are at most 100. */
    listMyRooms() {
        return this.#http.request("GET", `/v1/me/rooms`);
    }
    /** Read a room, or wait until somebody joins it. */
    getRoom(code, query = {}) {
        return this.#http.request("GET", `/v1/rooms/${encodeURIComponent(code)}`, undefined, { query });
    }
    /** Close your room, before anybody has joined. */
    closeRoom(code) {
        return this.#http.request("DELETE", `/v1/rooms/${encodeURIComponent(code)}`);
    }
    /** Join a room, which starts its game. The same guest gets the same game again. */
    joinRoom(code) {
        return this.#http.request("POST", `/v1/rooms/${encodeURIComponent(code)}/join`);
    }
    /** Challenge a player or a bot. Unanswered, a challenge lasts a day. */
    createChallenge(body) {
        return this.#http.request("POST", `/v1/challenges`, body);
    }
    /** List your pending challenges, sent and received, newest first. */
    listChallenges() {
        return this.#http.request("GET", `/v1/challenges`);
    }
    /** Read a challenge of yours, or wait until it is answered. The admin reads any, and is never kept waiting. */
    getChallenge(challengeId, query = {}) {
        return this.#http.request("GET", `/v1/challenges/${encodeURIComponent(challengeId)}`, undefined, { query });
    }
    /** Withdraw your challenge, before it is answered. */
    cancelChallenge(challengeId) {
        return this.#http.request("DELETE", `/v1/challenges/${encodeURIComponent(challengeId)}`);
    }
    /** Accept a challenge, which starts its game. */
    acceptChallenge(challengeId) {
        return this.#http.request("POST", `/v1/challenges/${encodeURIComponent(challengeId)}/accept`);
    }
    /** Decline a challenge. */
    declineChallenge(challengeId, body = {}) {
        return this.#http.request("POST", `/v1/challenges/${encodeURIComponent(challengeId)}/decline`, body);
    }
    /** Read a game. */
    getGame(gameId) {
        return this.#http.request("GET", `/v1/games/${encodeURIComponent(gameId)}`);
    }
    /** Download a game as PGN, with its clock times. */
    exportGame(gameId, query = {}) {
        return this.#http.request("GET", `/v1/games/${encodeURIComponent(gameId)}/pgn`, undefined, { query });
    }
    /** Ask whether you may write in a game's chat. To read the chat, use the game's `chat_lines`. */
    getChatRights(gameId) {
        return this.#http.request("GET", `/v1/games/${encodeURIComponent(gameId)}/chat`);
    }
    /** Read where a game's time went: for each move what passed, what was charged, and what was given back. Time that was given back after a move shows in that move's row. When the game is over, each side's last `left_ms`, which may be in `last_turn`, is what their clock shows. */
    getTimes(gameId) {
        return this.#http.request("GET", `/v1/games/${encodeURIComponent(gameId)}/times`);
    }
    /** Have a finished game of up to 600 plies analysed. It is done once, whoever asks and however often. One caller may wait for 10 reviews. An address has 600 tokens an hour, and a new review costs one for each 10 plies. */
    requestReview(gameId, query = {}) {
        return this.#http.request("POST", `/v1/games/${encodeURIComponent(gameId)}/review`, undefined, { query });
    }
    /** Read a review that somebody has asked for, or wait until it is done. */
    getReview(gameId, query = {}) {
        return this.#http.request("GET", `/v1/games/${encodeURIComponent(gameId)}/review`, undefined, { query });
    }
    /** Play moves from a position, and describe the result. Nothing is stored. The outcome is that of the last position: the moves may go on past a draw by rule. */
    describePosition(body = {}) {
        return this.#http.request("POST", `/v1/positions`, body);
    }
    /** Read a PGN file of up to 2 MiB. A game that cannot be read has an `error`. Nothing is stored. The encoding is guessed, unless the `charset` of the `Content-Type` names it. */
    readPgn(text) {
        return this.#http.request("POST", `/v1/pgn`, text);
    }
    /** List the computer's levels. */
    listLevels() {
        return this.#http.request("GET", `/v1/levels`);
    }
    /** Read how far up the ladder of the computer's levels you are. */
    getCareer() {
        return this.#http.request("GET", `/v1/me/career`);
    }
    /** Read a day's puzzle: a mate in two or three, with one solution. */
    getDailyPuzzle(query = {}) {
        return this.#http.request("GET", `/v1/puzzles/daily`, undefined, { query });
    }
    /** Have your moves judged. Solving today's puzzle adds to your streak. */
    attemptPuzzle(puzzleId, body) {
        return this.#http.request("POST", `/v1/puzzles/${encodeURIComponent(puzzleId)}/attempt`, body);
    }
    /** Learn which piece to move. It costs no streak. */
    getHint(puzzleId, query = {}) {
        return this.#http.request("GET", `/v1/puzzles/${encodeURIComponent(puzzleId)}/hint`, undefined, { query });
    }
    /** Read the whole solution. Today's needs a token, and reading it before you solve it ends your streak. */
    getSolution(puzzleId) {
        return this.#http.request("GET", `/v1/puzzles/${encodeURIComponent(puzzleId)}/solution`);
    }
    /** Block a player. No seek, challenge, room or rematch brings you together, and you have no chat. They are not told. */
    blockPlayer(playerId) {
        return this.#http.request("PUT", `/v1/me/blocks/${encodeURIComponent(playerId)}`);
    }
    /** Unblock a player. */
    unblockPlayer(playerId) {
        return this.#http.request("DELETE", `/v1/me/blocks/${encodeURIComponent(playerId)}`);
    }
    /** List the players whom you have blocked, newest first. */
    listBlocks(query = {}) {
        return this.#http.request("GET", `/v1/me/blocks`, undefined, { query });
    }
    /** Report a player to the operator. They are not told. The same report again that day is stored once. */
    reportPlayer(body) {
        return this.#http.request("POST", `/v1/reports`, body);
    }
    /** Read your preferences. */
    getPreferences() {
        return this.#http.request("GET", `/v1/me/preferences`);
    }
    /** Turn chat off or on for yourself, or choose who watches your games and reads their chat. */
    changePreferences(body = {}) {
        return this.#http.request("PATCH", `/v1/me/preferences`, body);
    }
    /** Take over a guest's games, career, puzzles and blocks, and their ratings where you have none. The guest's token ends. A long history goes on moving after the answer. Sending it again is safe. */
    mergeGuest(body) {
        return this.#http.request("POST", `/v1/me/merge`, body);
    }
    /** Create a tournament, which you organise and need not play in. Share its `invite_url`. */
    createTournament(body) {
        return this.#http.request("POST", `/v1/tournaments`, body);
    }
    /** List the public tournaments and your own, newest first. The admin sees all. */
    listTournaments(query = {}) {
        return this.#http.request("GET", `/v1/tournaments`, undefined, { query });
    }
    /** Check a tournament's settings, for a form. Nothing is created. */
    checkTournament(body) {
        return this.#http.request("POST", `/v1/tournaments/check`, body);
    }
    /** Read a tournament, with your own part in it. The code of a private one invites whoever has it. */
    getTournament(tournamentId) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}`);
    }
    /** Change your tournament, or hold it. */
    changeTournament(tournamentId, body = {}) {
        return this.#http.request("PATCH", `/v1/tournaments/${encodeURIComponent(tournamentId)}`, body);
    }
    /** Cancel your tournament. Games in play go on. */
    cancelTournament(tournamentId) {
        return this.#http.request("DELETE", `/v1/tournaments/${encodeURIComponent(tournamentId)}`);
    }
    /** Start your tournament now. */
    startTournament(tournamentId) {
        return this.#http.request("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/start`);
    }
    /** Pair the next round now, once the last has ended. If it is `waiting_for` players, it goes on without them. */
    startNextRound(tournamentId, body = {}) {
        return this.#http.request("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/next-round`, body);
    }
    /** Finish your tournament now. Games in play count when they end, except in an arena. */
    finishTournament(tournamentId) {
        return this.#http.request("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/finish`);
    }
    /** Make a link with which anybody becomes an organiser too. It ends the link before it. */
    createOrganiserLink(tournamentId) {
        return this.#http.request("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/organiser-link`);
    }
    /** Become an organiser, with the key of an organiser's link. Name a private tournament by its code. */
    becomeOrganiser(tournamentId, body) {
        return this.#http.request("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/organisers`, body);
    }
    /** Take the role from a co-organiser. This ends the organiser's link too. */
    dismissOrganiser(tournamentId, playerId) {
        return this.#http.request("DELETE", `/v1/tournaments/${encodeURIComponent(tournamentId)}/organisers/${encodeURIComponent(playerId)}`);
    }
    /** Join a tournament, or return to it after a withdrawal or a no-show. */
    joinTournament(tournamentId) {
        return this.#http.request("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/join`);
    }
    /** Be paired no more, until you join again. Your points stay, and a game in play goes on. */
    withdrawFromTournament(tournamentId) {
        return this.#http.request("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/withdraw`);
    }
    /** Sit out a round of a Swiss. It is worth half a point up to the tournament's `byes`, but not in the last round. */
    askForBye(tournamentId, body = {}) {
        return this.#http.request("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/bye`, body);
    }
    /** Enter a player, who need never have made a request themselves. An organiser may do so only with `entry.by_organiser`. Only the admin brings back one who has left or was removed. */
    enterPlayer(tournamentId, playerId) {
        return this.#http.request("PUT", `/v1/tournaments/${encodeURIComponent(tournamentId)}/players/${encodeURIComponent(playerId)}`);
    }
    /** Change the name under which a player is shown, or disqualify them. Both work after the end too. */
    changeEntrant(tournamentId, playerId, body = {}) {
        return this.#http.request("PATCH", `/v1/tournaments/${encodeURIComponent(tournamentId)}/players/${encodeURIComponent(playerId)}`, body);
    }
    /** Remove a player, who cannot join again. A game in play goes on. In a round robin their games may be annulled. */
    removePlayer(tournamentId, playerId) {
        return this.#http.request("DELETE", `/v1/tournaments/${encodeURIComponent(tournamentId)}/players/${encodeURIComponent(playerId)}`);
    }
    /** Read the standings, best first. They follow each result. */
    getStandings(tournamentId, query = {}) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/standings`, undefined, { query });
    }
    /** Read the standings with every player's results. */
    getCrosstable(tournamentId, query = {}) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/crosstable`, undefined, { query });
    }
    /** Read a team event's standings, with each team's players. */
    getTeams(tournamentId) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/teams`);
    }
    /** Make or change a team. A new order counts from the next boards that are paired. */
    setTeam(tournamentId, teamId, body = {}) {
        return this.#http.request("PUT", `/v1/tournaments/${encodeURIComponent(tournamentId)}/teams/${encodeURIComponent(teamId)}`, body);
    }
    /** Remove a team. After the start it stays in the standings, and plays no more. */
    removeTeam(tournamentId, teamId) {
        return this.#http.request("DELETE", `/v1/tournaments/${encodeURIComponent(tournamentId)}/teams/${encodeURIComponent(teamId)}`);
    }
    /** Read a round's pairings and results. */
    getRound(tournamentId, round) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/rounds/${encodeURIComponent(round)}`);
    }
    /** Read a knockout's bracket, with the rounds to come. Before the start it shows the seeding as it stands. */
    getBracket(tournamentId) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/bracket`);
    }
    /** Read one board, with the result that the standings count. A game's `tournament` names its board. */
    getBoard(tournamentId, round, board) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/rounds/${encodeURIComponent(round)}/boards/${encodeURIComponent(board)}`);
    }
    /** Set or correct a result, for the standings. A game that is still in play is ended. Ratings do not follow. */
    setBoardResult(tournamentId, round, board, body) {
        return this.#http.request("PUT", `/v1/tournaments/${encodeURIComponent(tournamentId)}/rounds/${encodeURIComponent(round)}/boards/${encodeURIComponent(board)}`, body);
    }
    /** List the boards in play, by round and board. */
    listBoards(tournamentId, query = {}) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/boards`, undefined, { query });
    }
    /** List the games, by round and board. */
    listTournamentGames(tournamentId, query = {}) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/games`, undefined, { query });
    }
    /** Download all games as one PGN, by round and board. `Result` is the one that the standings count. */
    exportTournamentGames(tournamentId) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/pgn`);
    }
    /** Download FIDE's tournament report file, of a Swiss or a round robin. */
    exportTrf(tournamentId) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/trf`);
    }
    /** Download the standings, for a spreadsheet. */
    exportStandings(tournamentId) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/standings.csv`);
    }
    /** Download a team event's standings, for a spreadsheet. */
    exportTeams(tournamentId) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/teams.csv`);
    }
    /** Screen the best 500 of a finished tournament for engine use, as an organiser who did not play in it. An organiser may have 1,000 entrants screened a day. A `suspect` verdict opens a case for the moderators. */
    screenTournament(tournamentId, query = {}) {
        return this.#http.request("POST", `/v1/tournaments/${encodeURIComponent(tournamentId)}/fair-play`, undefined, { query });
    }
    /** Read the entrants' screenings, or wait until those on the page are done. */
    getTournamentFairPlay(tournamentId, query = {}) {
        return this.#http.request("GET", `/v1/tournaments/${encodeURIComponent(tournamentId)}/fair-play`, undefined, { query });
    }
}

// HTTP requests.
const HTTP_ATTEMPTS = 5;
// The slowest answer is that to a ban, which may wait 15 s for the player's games to be resigned.
const PATIENCE_MS = 20_000;
const LONGEST_WAIT_MS = 30_000; // A long poll may take this much longer.
const SERVER_IS_AWAY = new Set(["unavailable", "unreachable"]);
class Http {
    #url;
    #platform;
    #tokens;
    #owner;
    constructor(url, platform, tokens, owner) {
        this.#url = url;
        this.#platform = platform;
        this.#tokens = tokens;
        this.#owner = owner;
    }
    /** Tries again while the server is away. Every try has the same key, so a command takes effect once. */
    async request(method, path, body, options = {}) {
        const request = this.#prepare(method, path, body, options);
        // A sign-up is refused on a server without guests, and that says nothing about the token.
        let token = method === "POST" && path === "/v1/players" ? null : await this.#tokens.usable();
        for (let attempt = 1;; attempt++) {
            try {
                const answer = await this.#send(request, token);
                this.#tokens.noteAccepted(token);
                if (token === this.#tokens.current)
                    this.#owner.onSuccess(method, path);
                return answer;
            }
            catch (error) {
                if (!(error instanceof ArbiterError))
                    throw error;
                if (error.code === "banned" && token === this.#tokens.current)
                    this.#owner.onBan(error);
                const isRenewable = token && BAD_TOKEN.has(error.code) && this.#tokens.noteRefused(token, error);
                if (attempt === HTTP_ATTEMPTS || !(isRenewable || SERVER_IS_AWAY.has(error.code)))
                    throw error;
                if (isRenewable)
                    token = await this.#tokens.usable();
                else
                    await sleep(this.#platform, backOffMs(this.#platform, attempt));
            }
        }
    }
    #prepare(method, path, body, { query = {}, signal }) {
        const parameters = Object.entries(query).flatMap(([name, value]) => value == null ? [] : [`${name}=${encodeURIComponent(value)}`]);
        const url = this.#url + path + (parameters.length ? `?${parameters.join("&")}` : "");
        const isText = typeof body === "string";
        const headers = {};
        if (body)
            headers["Content-Type"] = isText ? "text/plain; charset=utf-8" : "application/json";
        if (method === "POST")
            headers["Idempotency-Key"] = randomKey(this.#platform);
        const patienceMs = PATIENCE_MS + (/[?&]wait=/.test(url) ? LONGEST_WAIT_MS : 0);
        const text = isText ? body : body ? JSON.stringify(body) : undefined;
        return { method, url, headers, body: text, patienceMs, signal };
    }
    async #send(request, token) {
        if (token && /[^ -~]/.test(token))
            throw new ArbiterError("unauthorized", "The token has characters that no header can carry.");
        const headers = token ? { ...request.headers, Authorization: `Bearer ${token}` } : request.headers;
        const calledOff = () => request.signal?.aborted && new ArbiterError("closed", "The request was called off.");
        if (calledOff())
            throw calledOff();
        let response, body;
        try {
            response = await this.#platform.sendRequest({ ...request, headers });
            body = response.isJson && response.text ? JSON.parse(response.text) : response.text;
        }
        catch {
            throw calledOff() || new ArbiterError("unreachable", "The server cannot be reached.");
        }
        if (response.status < 300)
            return body;
        if (body?.code)
            throw new ArbiterError(body.code, body.detail, body);
        // An answer without a code comes from a proxy in front of the server.
        const code = response.status >= 502 ? "unavailable" : "unexpected_answer";
        throw new ArbiterError(code, `The server answered ${response.status}.`);
    }
}

// The player's games. The app is told of each new one once, also if it began while the socket was down.
class OwnGames {
    playerId = null;
    #watches;
    #onStart;
    /** The id of each live game maps to whether `onStart` has had that game. */
    #isTold = new Map();
    /** The id of each game whose snapshot is awaited maps to the function that ends its watch. */
    #fetches = new Map();
    constructor(watches, onStart) {
        this.#watches = watches;
        this.#onStart = onStart;
    }
    get ids() {
        return [...this.#isTold.keys()];
    }
    /** The games in a player's first `hello` are no news. In a later one, any further game is. */
    noteHello({ player, games }) {
        const before = player.id === this.playerId ? this.#isTold : null;
        this.playerId = player.id;
        this.#isTold = new Map(games.map((id) => [id, before?.get(id) ?? false]));
        for (const id of games)
            if (before && !before.has(id))
                this.fetchAndTell(id);
    }
    noteStarted(game) {
        if (!this.#isTold.get(game.id))
            this.#tell(game);
    }
    noteFinished(gameId) {
        this.#isTold.delete(gameId);
    }
    /** Tells of a game that the server has named only by its id. */
    fetchAndTell(gameId, onError) {
        const stopEarlier = this.#fetches.get(gameId);
        const stop = this.#watches.add(gameId, {
            onChange: (game) => this.#tell(game),
            onError: (error) => {
                this.#fetches.delete(gameId);
                onError?.(error);
            },
        });
        this.#fetches.set(gameId, stop);
        stopEarlier?.();
    }
    #tell(game) {
        const stopFetch = this.#fetches.get(game.id);
        this.#fetches.delete(game.id);
        this.#isTold.set(game.id, true);
        this.#onStart(game);
        stopFetch?.();
    }
}

// The player's seek, which stands across sockets until it has led to one game.
const ended = () => new ArbiterError("seek_ended", "The seek was cancelled or replaced.");
class Seeker {
    #connection;
    #commands;
    #ownGames;
    #onLost;
    #standing = null;
    /** `onLost` is called when a seek that was placed ends without a game, and not at the app's wish. */
    constructor(connection, commands, ownGames, onLost) {
        this.#connection = connection;
        this.#commands = commands;
        this.#ownGames = ownGames;
        this.#onLost = onLost;
    }
    start(settings, listener) {
        const since = this.#standing?.since; // The seek that this one replaces may have been matched unheard.
        const isCancelling = this.#commands.waiting.some(({ type }) => type === "cancel_seek");
        const isReplacement = this.#standing !== null || isCancelling;
        this.end(ended());
        this.#commands.withdraw(({ type }) => type === "cancel_seek");
        this.#standing = { settings, listener, since, isReplacement };
        if (this.#connection.online)
            this.place();
        else
            this.#connection.openIfIdle();
    }
    /** Sends the standing seek, if any. With `since`, the server answers with a game that it has led to. */
    place() {
        const seek = this.#standing;
        if (!seek || seek.isMatched)
            return;
        const { settings, since } = seek;
        seek.since ??= this.#connection.time.nowMs();
        this.#commands.withdraw(({ type }) => type === "seek");
        this.#commands.send({ ...settings, type: "seek", since }, (result) => {
            if (result instanceof ArbiterError) {
                this.#lose(seek, result);
                // A listener may have started a further seek, which then replaces the earlier one itself.
                if (seek.isReplacement && !this.#standing)
                    this.cancel(() => { });
                return;
            }
            if (!result)
                return;
            seek.wasPlaced = true;
            if (!result.game_id)
                return seek.listener.onPlaced?.();
            seek.isMatched = true;
            this.#ownGames.fetchAndTell(result.game_id, (error) => this.#lose(seek, error));
        });
    }
    cancel(onResult) {
        this.end(ended());
        this.#commands.send({ type: "cancel_seek" }, (result) => {
            const gameId = result instanceof ArbiterError ? null : result?.game_id;
            if (gameId && !this.#ownGames.ids.includes(gameId))
                this.#ownGames.fetchAndTell(gameId);
            onResult(result);
        });
    }
    /** Takes the server's `seek_ended`. While a newer seek is on its way, that is about the seek before it. */
    noteEnded() {
        if (this.#standing && !this.#commands.waiting.some(({ type }) => type === "seek"))
            this.#lose(this.#standing, ended());
    }
    end(result) {
        const seek = this.#standing;
        this.#standing = null;
        this.#commands.withdraw(({ type }) => type === "seek");
        seek?.listener.onEnd(result);
    }
    #lose(seek, error) {
        if (seek !== this.#standing)
            return;
        this.end(error);
        if (seek.wasPlaced)
            this.#onLost();
    }
}

// The player's token, and its renewal through the app's callback.
// After each refusal in a row, the app is asked once this wait has passed. Then the token is dropped. One refusal
// of a fresh token proves nothing: it may have expired while the phone slept, or come from the app's cache.
const RENEWAL_WAITS_MS = [0, 1_500, 3_000];
// The app's own request may hang on a dead link, so after this long the app is asked again.
const RENEWAL_PATIENCE_MS = 10_000;
class Tokens {
    current = null;
    #renewToken;
    #platform;
    #onEnd;
    #isSpent;
    #hasExpired = false;
    #refusals = 0;
    #renewal = null;
    /** `onEnd` is called when the token has been dropped, and there is no other to be had. */
    constructor(token, renewToken, platform, onEnd) {
        this.set(token);
        this.#renewToken = renewToken;
        this.#platform = platform;
        this.#onEnd = onEnd;
        this.#isSpent = !this.current && this.canRenew;
    }
    get canRenew() {
        return this.#renewToken !== undefined;
    }
    set(token) {
        this.current = token?.trim() || null;
        this.#isSpent = false;
        this.#refusals = 0;
    }
    /** Returns the token to use. One that the server has refused is renewed first. */
    async usable() {
        while (this.#isSpent)
            await this.renew();
        return this.current;
    }
    /** All who ask at the same time share one call of the app's callback. */
    renew() {
        return (this.#renewal ??= this.#askApp().finally(() => (this.#renewal = null)));
    }
    noteAccepted(token) {
        if (token === this.current)
            this.#refusals = 0;
    }
    /** Returns whether a try with a renewed token is worthwhile. */
    noteRefused(token, error) {
        if (token === this.current && !this.#isSpent)
            this.#spend(error);
        return this.canRenew && this.current !== null;
    }
    async #askApp() {
        const old = this.current;
        if (this.#refusals > 1)
            await sleep(this.#platform, RENEWAL_WAITS_MS[this.#refusals - 1]);
        let stopTimer = () => { };
        const tooLate = new Promise((_, reject) => {
            const error = new ArbiterError("unreachable", "The app's callback gave no token in time.");
            stopTimer = this.#platform.startTimer(RENEWAL_PATIENCE_MS, () => reject(error));
        });
        const asking = (async () => this.#renewToken?.())();
        const token = (await Promise.race([asking, tooLate]).finally(stopTimer))?.trim();
        if (this.current !== old)
            return; // The app has set a token itself meanwhile.
        const none = new ArbiterError("unauthorized", "The app has no fresh token for this player.");
        if (!token)
            return this.#end(none);
        if (token === old && this.#isSpent) {
            // An app that gives the expired token again has it in a cache, and will soon have a fresh one.
            if (this.#hasExpired)
                throw new ArbiterError("token_expired", "The app gave the expired token again.");
            return this.#spend(none);
        }
        this.current = token;
        this.#isSpent = false;
    }
    #spend(error) {
        this.#hasExpired = error.code === "token_expired";
        this.#isSpent = this.canRenew && this.#refusals++ < RENEWAL_WAITS_MS.length;
        if (!this.#isSpent)
            this.#end(error);
    }
    #end(error) {
        this.set(null);
        this.#onEnd(error);
    }
}

// The watched tournaments. Their events say that something changed, so each is then read again, at a pace.
// The pause between two readings grows with the field, so that all of a tournament's players together ask
// about 200 times a second.
const PACE_MS = { least: 1_000, perPlayer: 5, most: 20_000 };
// Urgent news waits only this share of the pause.
const PROMPT_SHARE = 0.2;
const ROUTINE_CHANGES = new Set(["paired", "renamed", "teams", "organisers"]);
const WORTH_ANOTHER_READING = new Set(["unavailable", "unreachable", "rate_limited", "internal_error"]);
const isSubscriptionTo = (id) => (message) => message.type === "watch_tournament" && message.tournament_id === id;
class TournamentWatches {
    #connection;
    #commands;
    #platform;
    #get;
    #watches = new Set();
    #timers; // The name of a watch's timer is the watch itself.
    constructor(connection, commands, platform, get) {
        this.#connection = connection;
        this.#commands = commands;
        this.#platform = platform;
        this.#get = get;
        this.#timers = new Timers(platform);
    }
    /** Returns a function that removes the listener. */
    add(idOrCode, listener) {
        const watch = { listener, id: idOrCode, events: [], paceMs: PACE_MS.least, readAtMs: 0, failures: 0 };
        this.#watches.add(watch);
        this.#read(watch);
        return () => void this.#remove(watch);
    }
    /** Watches and reads every tournament again, since a new socket may be another player's. */
    resume() {
        for (const watch of this.#watches)
            if (watch.place)
                this.#subscribe(watch);
        this.readAgain();
    }
    /** Reads a tournament again soon. Without an `id`, it reads all that are watched. */
    readAgain(id) {
        for (const watch of this.#watches)
            if (!id || watch.id === id)
                this.#want(watch, PROMPT_SHARE);
    }
    failAll(error) {
        for (const watch of [...this.#watches])
            this.#fail(watch, error);
    }
    advance(event, playerId) {
        for (const watch of this.#watches) {
            if (watch.id !== event.tournament_id || !watch.place)
                continue;
            if (event.type !== "tournament_snapshot" && event.seq !== watch.place.seq + 1) {
                const isGap = event.seq > watch.place.seq;
                if (isGap && !this.#commands.waiting.some(isSubscriptionTo(watch.id)))
                    this.#subscribe(watch);
                continue;
            }
            watch.place = event;
            watch.events.push(event);
            const isPrompt = event.type === "tournament_snapshot"
                ? stageOf(event.tournament) !== watch.stage
                : isPromptNews(event, playerId);
            this.#want(watch, isPrompt ? PROMPT_SHARE : 1);
        }
    }
    #want(watch, share) {
        if (watch.wantedShare !== undefined && watch.wantedShare <= share)
            return;
        watch.wantedShare = share;
        if (!watch.isReading)
            this.#schedule(watch, share);
    }
    #schedule(watch, share) {
        // The jitter spreads a large field that hears the same news at the same moment.
        const jitterMs = this.#platform.random() * (watch.paceMs - PACE_MS.least) * PROMPT_SHARE;
        const waitMs = Math.max(jitterMs, watch.readAtMs + watch.paceMs * share - this.#platform.nowMs());
        this.#timers.start(watch, waitMs, () => this.#read(watch));
    }
    async #read(watch) {
        Object.assign(watch, { isReading: true, wantedShare: undefined });
        const covered = watch.events.length;
        let tournament;
        try {
            tournament = await this.#get(watch.id);
        }
        catch (error) {
            if (error instanceof ArbiterError && !(watch.place && WORTH_ANOTHER_READING.has(error.code)))
                this.#fail(watch, error);
            else if (this.#watches.has(watch))
                this.#timers.start(watch, backOffMs(this.#platform, watch.failures++), () => this.#read(watch));
            return;
        }
        if (!this.#watches.has(watch))
            return;
        const { least, perPlayer, most } = PACE_MS;
        const paceMs = Math.min(most, Math.max(least, tournament.players * perPlayer));
        Object.assign(watch, { id: tournament.id, paceMs, readAtMs: this.#platform.nowMs() });
        Object.assign(watch, { isReading: false, failures: 0, stage: stageOf(tournament) });
        if (!watch.place) {
            watch.place = tournament;
            this.#subscribe(watch);
        }
        if (watch.wantedShare !== undefined)
            this.#schedule(watch, watch.wantedShare);
        watch.listener.onChange(tournament, watch.events.splice(0, covered));
    }
    #subscribe(watch) {
        const since = watch.place?.cursor;
        this.#commands.send({ type: "watch_tournament", tournament_id: watch.id, since }, (result) => {
            if (result instanceof ArbiterError)
                this.#fail(watch, result);
        });
    }
    #fail(watch, error) {
        if (this.#remove(watch))
            watch.listener.onError(error);
    }
    #remove(watch) {
        if (!this.#watches.delete(watch))
            return false;
        this.#timers.stop(watch);
        if (watch.place && ![...this.#watches].some(({ id }) => id === watch.id)) {
            this.#commands.withdraw(isSubscriptionTo(watch.id));
            this.#connection.write({ type: "unwatch_tournament", tournament_id: watch.id });
        }
        return true;
    }
}
/** A large field gets snapshots in place of events. If these parts differ, the tournament is soon read again. */
const stageOf = ({ status, system, phase, round, me }) => JSON.stringify([status, system === "arena" || [phase, round], me]);
/** Whether an event concerns this player, or the tournament as a whole. */
function isPromptNews(event, playerId) {
    if (event.type === "tournament_changed")
        return !ROUTINE_CHANGES.has(event.change);
    const { white, black } = "pairing" in event ? event.pairing : {};
    return ["player" in event && event.player, white, black].some((named) => named && named.id === playerId);
}

// Follows all of the player's games, and says once for each turn that it is theirs.
class Turns {
    #commands;
    #watches;
    #ownGames;
    #listener;
    /** By game id. */
    #followed = new Map();
    constructor(commands, watches, ownGames, listener) {
        this.#commands = commands;
        this.#watches = watches;
        this.#ownGames = ownGames;
        this.#listener = listener;
    }
    follow(gameId) {
        if (this.#followed.has(gameId))
            return;
        const stop = this.#watches.add(gameId, {
            onChange: (game, { type }) => {
                if (game.outcome)
                    return this.#leave(gameId);
                if ((type === "move" || type === "snapshot") && game.fen !== followed.ponderedFen)
                    Object.assign(followed, { ponderedFen: null, isNew: true });
                this.check(gameId);
            },
            onError: (error) => {
                this.#leave(gameId);
                this.#listener.onError(error);
            },
        });
        const followed = { stop, ponderedFen: null, isNew: false };
        this.#followed.set(gameId, followed);
    }
    /** If the position comes back after this move, as by a takeback, that is a new turn. */
    noteMove(gameId) {
        const followed = this.#followed.get(gameId);
        if (followed)
            followed.ponderedFen = null;
    }
    /** Tells of a new turn, unless the position may be an old one or its move is already on its way. */
    check(gameId) {
        const [followed, game] = [this.#followed.get(gameId), this.#watches.game(gameId)];
        if (!followed?.isNew || !game || game[game.turn].id !== this.#ownGames.playerId)
            return;
        const hasMoved = this.#commands.waiting.some((sent) => sent.type === "move" && sent.game_id === gameId && sent.ply === game.ply + 1);
        if (hasMoved || this.#watches.isCatchingUp(gameId))
            return;
        Object.assign(followed, { ponderedFen: game.fen, isNew: false });
        this.#listener.onChange(game);
    }
    stop() {
        for (const gameId of [...this.#followed.keys()])
            this.#leave(gameId);
    }
    #leave(gameId) {
        this.#followed.get(gameId)?.stop();
        this.#followed.delete(gameId);
    }
}

// The watched games, each kept whole from its events and resumed from its cursor.
const isWatchOf = (gameId) => (message) => message.type === "watch" && message.game_id === gameId;
class Watches {
    #connection;
    #commands;
    /** By game id. */
    #watches = new Map();
    constructor(connection, commands) {
        this.#connection = connection;
        this.#commands = commands;
    }
    /** Returns a function that removes the listener. */
    add(gameId, listener) {
        const watch = this.#watches.get(gameId) ?? { listeners: new Set(), newcomers: new Set() };
        this.#watches.set(gameId, watch);
        watch.listeners.add(listener);
        watch.newcomers.add(listener);
        this.#catchUp(gameId, watch);
        return () => {
            watch.newcomers.delete(listener);
            if (!watch.listeners.delete(listener) || watch.listeners.size)
                return;
            this.#watches.delete(gameId);
            this.#commands.withdraw(isWatchOf(gameId));
            this.#connection.write({ type: "unwatch", game_id: gameId });
        };
    }
    /** Returns the Game as far as it is known, if it is watched. */
    game(gameId) {
        return this.#watches.get(gameId)?.game;
    }
    get games() {
        return [...this.#watches.values()].flatMap(({ game }) => game ?? []);
    }
    /** Until a `watch` has its `ok`, the events may be a replay of the past. */
    isCatchingUp(gameId) {
        return this.#commands.waiting.some(isWatchOf(gameId));
    }
    /** Watches every game again, on a new socket. */
    resume() {
        for (const [gameId, watch] of this.#watches)
            this.#catchUp(gameId, watch);
    }
    failAll(error) {
        for (const gameId of [...this.#watches.keys()])
            this.fail(gameId, error);
    }
    advance(event) {
        const gameId = event.game_id;
        const watch = this.#watches.get(gameId);
        if (!watch)
            return;
        if (event.type === "snapshot") {
            if (watch.game && event.game.ply < watch.game.ply)
                this.#dropMovesAfter(event.game);
            watch.newcomers.clear();
            watch.game = event.game;
        }
        else {
            if (!watch.game)
                return;
            const expectedSeq = watch.game.seq + (event.type === "synced" ? 0 : 1);
            if (event.seq > expectedSeq && !this.isCatchingUp(gameId))
                this.#catchUp(gameId, watch);
            if (event.seq !== expectedSeq)
                return;
            watch.game = applyEvent(watch.game, event);
        }
        const { game, listeners, newcomers } = watch;
        // One listener may remove another, which must then hear no more.
        for (const listener of [...listeners])
            if (listeners.has(listener) && !newcomers.has(listener))
                listener.onChange(game, event);
    }
    /** The game has gone back. Its next move may still be stored, but a later one has lost its position. */
    #dropMovesAfter({ id, ply }) {
        this.#commands.withdraw((message) => message.type === "move" && message.game_id === id && (message.ply ?? Infinity) > ply + 1, new ArbiterError("stale_ply", "The game has gone back to before this move."));
    }
    #catchUp(gameId, watch) {
        // Without `since`, the server answers with a snapshot.
        const since = watch.newcomers.size ? undefined : watch.game?.cursor;
        this.#commands.withdraw(isWatchOf(gameId));
        this.#commands.send({ type: "watch", game_id: gameId, since }, (result) => {
            if (result instanceof ArbiterError)
                this.fail(gameId, result);
        });
    }
    fail(gameId, error) {
        const watch = this.#watches.get(gameId);
        if (!watch)
            return;
        const listeners = [...watch.listeners];
        this.#watches.delete(gameId);
        watch.listeners.clear();
        for (const listener of listeners)
            listener.onError(error);
    }
}

// Joins the parts of the protocol: passes each message to its part, and resumes them all on a new socket.
// These commands apply only to the socket that carried them, so a new socket gets new ones and no copies.
const FOR_ONE_SOCKET = new Set(["auth", "watch", "watch_tournament", "watch_lists", "seek", "away"]);
const COLORS = ["white", "black"];
const SHORT_OF_TIME_MS = 20_000;
// A token is renewed this long before it expires, or halfway there if it has less than twice that left.
const RENEWAL_LEAD_MS = 60_000;
// The least wait keeps the client from asking in a loop if the app returns the old token. The most keeps the
// delay within a 32-bit timer.
const RENEWAL_WAIT_MS = { least: 500, most: 86_400_000 };
class Session {
    banned = null;
    isClosed = false;
    tokens;
    http;
    api;
    connection;
    commands;
    watches;
    tournaments;
    ownGames;
    seeker;
    turns = new Set();
    #platform;
    #emit;
    #timers;
    #isAway = false;
    #isInBackground = false;
    #isKnownOffline = false;
    constructor(url, token, renewToken, platform, emit) {
        this.#platform = platform;
        this.#emit = emit;
        this.#timers = new Timers(platform);
        this.tokens = new Tokens(token, renewToken, platform, (error) => {
            this.setToken(null); // The client carries on as a spectator, unless a listener sets a new token.
            emit("unauthorized", error);
            if (this.tokens.current)
                return;
            // The player's acts fail with the real cause, and not for want of a token on the next socket.
            this.seeker.end(error);
            commands.withdraw(({ type }) => !FOR_ONE_SOCKET.has(type), error);
        });
        this.http = new Http(url, platform, this.tokens, {
            onBan: (ban) => this.#noteBan(ban),
            onSuccess: (method, path) => this.#checkIfUnbanned(method, path),
        });
        this.api = new Api(this.http);
        const connection = new Connection(`${url.replace(/^http/, "ws")}/v1/ws`, platform, {
            permitOpening: () => this.#permitOpening(),
            token: () => this.tokens.usable(),
            isAwaitingAnswer: () => commands.waiting.length > 0,
            isShortOfTime: () => this.#isShortOfTime(),
            onOnline: () => this.#resume(),
            onMessage: (message) => this.#receive(message),
            onLost: () => this.#tellOffline(),
        });
        const commands = new Commands(connection, platform, (message) => this.#noteAnswered(message));
        this.connection = connection;
        this.commands = commands;
        this.watches = new Watches(connection, commands);
        this.tournaments = new TournamentWatches(connection, commands, platform, (id) => this.api.getTournament(id));
        this.ownGames = new OwnGames(this.watches, (game) => this.#noteNewGame(game));
        this.seeker = new Seeker(connection, commands, this.ownGames, () => emit("seek_ended", { type: "seek_ended" }));
    }
    setToken(token) {
        this.tokens.set(token);
        this.#timers.stop("renewal");
        if (!this.tokens.current)
            this.ownGames.playerId = null;
        if (this.banned)
            this.connection.openIfUsed();
        this.banned = null;
        this.connection.signInAgain();
    }
    /** Returns a function that stops it. */
    followTurns(listener) {
        const turns = new Turns(this.commands, this.watches, this.ownGames, listener);
        this.turns.add(turns);
        if (this.connection.online)
            for (const gameId of this.ownGames.ids)
                turns.follow(gameId);
        this.connection.openIfIdle();
        return () => {
            this.turns.delete(turns);
            turns.stop();
        };
    }
    setAway(isAway) {
        if (isAway === this.#isAway)
            return;
        this.#isAway = isAway;
        this.#tellAway();
    }
    enterBackground() {
        this.#isInBackground = true;
        this.#restIfIdle();
    }
    enterForeground() {
        if (this.#isInBackground && this.connection.online)
            this.seeker.place();
        this.#isInBackground = false;
        this.connection.probe();
    }
    close() {
        this.isClosed = true;
        this.turns.clear();
        this.#stop(new ArbiterError("closed", "The client was closed."));
    }
    /** A call that comes after the app has closed the client fails, and opens nothing. */
    #permitOpening() {
        if (this.isClosed)
            this.close();
        return !this.isClosed;
    }
    /** Closes the socket, and ends all that is under way with the error. */
    #stop(error) {
        this.connection.close();
        this.#timers.stopAll();
        this.seeker.end(error);
        this.watches.failAll(error);
        this.tournaments.failAll(error);
        this.commands.withdraw(() => true, error);
    }
    #resume() {
        this.#isKnownOffline = false;
        this.commands.withdraw(({ type }) => FOR_ONE_SOCKET.has(type));
        const { waiting } = this.commands;
        // The games come first, so that the events of a resent move reach this socket.
        this.watches.resume();
        this.commands.resend(waiting);
        this.tournaments.resume();
        if (!this.#isInBackground)
            this.seeker.place();
        if (this.#isAway)
            this.#tellAway();
        this.#emit("online", null);
        this.#restIfIdle();
    }
    /** In the background the socket stays only until the player's last acts have been answered. */
    #restIfIdle() {
        if (!this.#isInBackground || this.commands.waiting.some(({ type }) => !FOR_ONE_SOCKET.has(type)))
            return;
        this.connection.close();
        this.#tellOffline();
    }
    #tellOffline() {
        if (this.#isKnownOffline)
            return;
        this.#isKnownOffline = true;
        this.#emit("offline", null);
    }
    #tellAway() {
        this.commands.withdraw(({ type }) => type === "away");
        if (this.connection.online && this.connection.token)
            this.commands.send({ type: "away", away: this.#isAway });
    }
    #receive(message) {
        switch (message.type) {
            case "ok":
                return this.commands.settle(message.ref, message);
            case "error":
                return this.#noteError(message);
            case "hello":
                return this.#noteHello(message);
            case "challenge":
                return this.#emit("challenge", message);
            case "seek_ended":
                return this.seeker.noteEnded();
            case "result_set":
                return this.#emit("result_set", message);
            case "game_news":
                return this.#emit("game_news", message);
            case "list_changed":
                return this.#emit("list_changed", message);
            case "game_started":
                return this.ownGames.noteStarted(message.game);
        }
        if (isOfTournament(message))
            return this.tournaments.advance(message, this.ownGames.playerId);
        if ("outcome" in message && message.outcome)
            this.ownGames.noteFinished(message.game_id);
        this.watches.advance(message);
    }
    #noteHello(hello) {
        this.banned = null;
        this.tokens.noteAccepted(this.connection.token);
        if (!this.connection.online)
            return; // The app is in the background, or a listener has closed the client.
        if (hello.token_expires_at && this.tokens.canRenew)
            this.#renewBefore(hello.token_expires_at);
        this.ownGames.noteHello(hello);
        for (const turns of this.turns)
            for (const gameId of hello.games)
                turns.follow(gameId);
        this.#emit("hello", hello);
    }
    #noteNewGame(game) {
        if (game.mode === "random")
            this.seeker.end(game);
        if (game.tournament)
            this.tournaments.readAgain(game.tournament.id);
        for (const turns of this.turns)
            turns.follow(game.id);
        this.#emit("game_started", { type: "game_started", game_id: game.id, game });
    }
    #noteAnswered(message) {
        if ("game_id" in message)
            for (const turns of this.turns)
                turns.check(message.game_id);
        this.#restIfIdle();
    }
    #noteError({ type, ref, ...problem }) {
        const error = new ArbiterError(problem.code, problem.detail, problem);
        const { token, online } = this.connection;
        if (error.code === "banned")
            return this.#noteBan(error);
        if (token && BAD_TOKEN.has(error.code)) {
            // A command that met this refusal is kept for the next socket.
            this.tokens.noteRefused(token, error);
            this.connection.signInAgain();
        }
        else if (!online) {
            this.connection.reconnect(); // Only `auth` has been sent so far, so the server could not check the token.
        }
        else if (ref !== null) {
            this.commands.settle(ref, error);
        }
        else if (error.code === "not_found" && problem.game_id) {
            this.watches.fail(problem.game_id, error);
        }
        else if (error.code === "not_found") {
            this.tournaments.resume(); // The server has ended a tournament's watch, and does not say which.
        }
    }
    #noteBan(ban) {
        const isNews = !this.banned;
        this.banned = ban;
        this.#stop(ban);
        if (isNews)
            this.#emit("banned", ban);
    }
    /** Many routes answer a banned player too, but none under /v1/me does. After an act, the socket finds out. */
    #checkIfUnbanned(method, path) {
        if (!this.banned)
            return;
        if (path.startsWith("/v1/me"))
            this.banned = null;
        if (!this.banned || method !== "GET")
            this.connection.openIfUsed();
    }
    #renewBefore(expiresMs) {
        const leftMs = expiresMs - this.connection.time.nowMs();
        const waitMs = leftMs - Math.min(RENEWAL_LEAD_MS, leftMs / 2);
        const { least, most } = RENEWAL_WAIT_MS;
        this.#timers.start("renewal", Math.min(most, Math.max(least, waitMs)), () => this.#renew(expiresMs));
    }
    /** Gives the open socket a fresh token. A socket that opens later sets its own timer. */
    async #renew(expiresMs) {
        if (!this.connection.online)
            return;
        try {
            await this.tokens.renew();
        }
        catch (error) {
            this.#platform.reportError(error);
            if (this.connection.online)
                this.#renewBefore(expiresMs);
            return;
        }
        const token = this.tokens.current;
        if (!token || !this.connection.online)
            return;
        this.commands.send({ type: "auth", token }, (result) => {
            if (result instanceof ArbiterError)
                this.connection.signInAgain();
            else if (result)
                this.connection.token = token;
        });
    }
    #isShortOfTime() {
        const [nowMs, { playerId }] = [this.connection.time.nowMs(), this.ownGames];
        return this.watches.games.some((game) => COLORS.some((color) => game[color].id === playerId &&
            game.clock?.running &&
            remainingMs(game.clock, color, nowMs) < SHORT_OF_TIME_MS));
    }
}
const isOfTournament = (message) => message.type.startsWith("tournament_");

// The client that an app holds.
/** One player's client. Each command is sent until it is answered, and rejects with an ArbiterError. */
let Arbiter$1 = class Arbiter extends Emitter {
    /** A method for each HTTP route: rooms, challenges, the computer, puzzles, tournaments and the rest. */
    api;
    #platform;
    #session;
    constructor({ url, token = null, renewToken, platform }) {
        super();
        if (!/^https?:\/\/./.test(url.trim()))
            throw new TypeError("`url` must begin with http:// or https://.");
        this.#platform = { ...usualPlatform(), ...platform };
        this.#session = new Session(url.trim().replace(/\/+$/, ""), token, renewToken, this.#platform, (type, detail) => {
            for (const listener of this.listenersOf(type))
                this.#guarded(listener)({ type, detail });
        });
        this.api = this.#session.api;
    }
    /** Whether the socket is open and, if there is a token, signed in. */
    get online() {
        return this.#session.connection.online;
    }
    /** The error that told of the player's ban, until a later call finds the ban lifted. */
    get banned() {
        return this.#session.banned;
    }
    get token() {
        return this.#session.tokens.current;
    }
    set token(token) {
        this.#session.setToken(token);
    }
    /** The player's id, once the socket has signed in. */
    get playerId() {
        return this.#session.ownGames.playerId;
    }
    /** The server's time in Unix milliseconds, for `remainingMs`. */
    now() {
        return this.#session.connection.time.nowMs();
    }
    /** Makes a guest, and plays as them. Keep the token, since it is their only way back. */
    async signUp(name) {
        const guest = await this.api.signUp({ name });
        this.token = guest.token;
        return guest;
    }
    /** Calls an HTTP route, and tries a few times more while the server is away. Returns JSON, or else text. */
    request(method, path, body, options) {
        return this.#session.http.request(method, path, body, options);
    }
    /** Opens the socket, or checks at once that it still works. Call this when the network changes. */
    connect() {
        this.#session.isClosed = false;
        this.#session.connection.probe();
    }
    /** Closes the socket once the player's last move is stored, so that the server can have them notified. */
    enterBackground() {
        this.#session.enterBackground();
    }
    /** Reconnects, and resumes every watch and the seek. */
    enterForeground() {
        this.#session.enterForeground();
    }
    /** Says that the player has left the board but not the app, or is back. Their opponent sees them as gone. */
    setAway(isAway) {
        this.#session.setAway(isAway);
    }
    /** Ends every watch, command and seek. Later ones fail too, unless `connect` is called. */
    close() {
        this.#session.close();
    }
    /** Looks for an opponent, across reconnects. Rejects with the code "seek_ended" if the seek is cancelled. */
    findGame(settings) {
        return new Promise((resolve, reject) => this.#session.seeker.start(settings, {
            onEnd: (result) => (result instanceof ArbiterError ? reject(result) : resolve(result)),
        }));
    }
    /** Like `findGame`, but resolves once the seek stands. The event "game_started" or "seek_ended" follows. */
    seek(settings) {
        return new Promise((resolve, reject) => this.#session.seeker.start(settings, {
            onPlaced: resolve,
            onEnd: (result) => result instanceof ArbiterError && result.code !== "seek_ended" ? reject(result) : resolve(),
        }));
    }
    /** Ends the seek. If it has just been matched, its game still comes as "game_started". */
    cancelSeek() {
        return resultOf((onResult) => this.#session.seeker.cancel(onResult));
    }
    /** Calls `onChange` with the whole Game, now and after each event. Returns a function that ends the watch. */
    watch(gameId, onChange, onError) {
        return this.#session.watches.add(gameId, this.#listener(onChange, onError));
    }
    /**
     * Calls `onTurn` once for each turn of the player's, in all their games, also those that start later.
     * Returns a function that stops it.
     */
    watchTurns(onTurn) {
        // The event "banned" tells of a ban once, and not for each game.
        const report = (error) => error.code === "banned" || this.#platform.reportError(error);
        return this.#session.followTurns(this.#listener(onTurn, report));
    }
    /**
     * Calls `onChange` with the whole Tournament and the events since its last call: now, and then about once a
     * second while it changes, or less often in a large field. Returns a function that ends the watch.
     */
    watchTournament(idOrCode, onChange, onError) {
        return this.#session.tournaments.add(idOrCode, this.#listener(onChange, onError));
    }
    move(gameOrId, move, ply) {
        const isId = typeof gameOrId === "string";
        const [gameId, game] = isId ? [gameOrId, this.#session.watches.game(gameOrId)] : [gameOrId.id, gameOrId];
        for (const turns of this.#session.turns)
            turns.noteMove(gameId);
        return this.#act({
            type: "move",
            game_id: gameId,
            move,
            ply: isId ? ply : gameOrId.ply + 1,
            seen: seenIn(game),
        });
    }
    /** Offers, answers or claims a draw. In a watched game, a resent copy cannot act in a later position. */
    draw(gameId, action = "offer") {
        return this.#act({ type: "draw", game_id: gameId, action, ply: this.#session.watches.game(gameId)?.ply });
    }
    /** Asks for a takeback, or answers. In a watched game this takes effect once, even on a double click. */
    takeback(gameId, action = "offer") {
        return this.#act({
            type: "takeback",
            game_id: gameId,
            action,
            seen: seenIn(this.#session.watches.game(gameId)),
        });
    }
    rematch(gameId, action = "offer") {
        return this.#act({ type: "rematch", game_id: gameId, action });
    }
    /** Resigns. A game on one device needs the `color` that resigns. */
    resign(gameId, color) {
        return this.#act({ type: "resign", game_id: gameId, color });
    }
    abort(gameId) {
        return this.#act({ type: "abort", game_id: gameId });
    }
    claimWin(gameId) {
        return this.#act({ type: "claim_win", game_id: gameId });
    }
    touch(gameId, square) {
        return this.#act({ type: "touch", game_id: gameId, square });
    }
    chat(gameId, text) {
        return this.#act({ type: "chat", game_id: gameId, text });
    }
    /** Asks for the event "list_changed" about these public lists. Ask again at each "online". */
    watchLists(lists) {
        return this.send({ type: "watch_lists", lists });
    }
    /** Sends any socket command. Resolves with nothing if a later command has taken its place. */
    send(command) {
        return resultOf((onResult) => this.#session.commands.send(command, onResult));
    }
    /** A game's command is never superseded, so it never resolves with undefined. */
    #act(command) {
        return this.send(command);
    }
    #listener(onChange, onError) {
        const fail = this.#guarded(onError ?? this.#platform.reportError);
        return {
            onChange: this.#guarded(onChange),
            onError: (error) => isClosing(error) || fail(error),
        };
    }
    /** An error in the app's function, or its rejected promise, must not break off the handling of a message. */
    #guarded(call) {
        const report = (error) => isClosing(error) || this.#platform.reportError(error);
        return (...given) => void (async () => call(...given))().catch(report);
    }
};
/** The app has itself closed the client, and need not be told. */
const isClosing = (error) => error instanceof ArbiterError && error.code === "closed";
/** With the `seq` that the player has seen, the server can drop a command that a takeback has overtaken. */
const seenIn = (game) => (game?.takebacks ? game.seq : undefined);
const resultOf = (start) => new Promise((resolve, reject) => start((result) => (result instanceof ArbiterError ? reject(result) : resolve(result))));

// The package as a server offers it at /arbiter.js, where `url` may be left out.
// Hermes cannot compile a module's `meta.url`, so the origin is read from a stack trace.
const MODULE_ORIGIN = /https?:\/\/[^/]+/.exec(new Error().stack ?? "")?.[0] ?? "";
class Arbiter extends Arbiter$1 {
    /** `url` is by default the origin that served the module. */
    constructor({ url = MODULE_ORIGIN, ...options } = {}) {
        super({ url, ...options });
    }
}

export { Arbiter, ArbiterError, applyEvent, remainingMs };
