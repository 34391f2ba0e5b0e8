// A tournament that a page shows, and the parts of the page that follow it.
import { fill, h, redraw } from "../dom.js";
import { codeOf, errorWords } from "../errors.js";
import { follow } from "../news.js";
import { showPage } from "../router.js";
import { client, session } from "../session.js";
import { button, messageSheet } from "../widgets.js";
import { countdownText, stageOf } from "./words.js";
/** @import { Tournament } from "api" */

/** @typedef {{ element: HTMLElement, update(): Promise<void>, reload(): Promise<void> }} Part */

const TICK_MS = 250;
export const TRY_AGAIN_MS = 5_000;
export const LARGEST_SMALL_FIELD = 64;
const LONGEST_REST_MS = 30_000;

/**
 * Returns how long a page waits between two reads of the whole field. The answer and the crowd that asks for
 * it both grow with the field, so the wait grows with its square. An organiser needs to see changes at once.
 * @param {Tournament} tournament
 */
export const restMs = ({ players, organising }) =>
  organising || players <= LARGEST_SMALL_FIELD ? 0 : Math.min(LONGEST_REST_MS, players ** 2 / 4);

export const noSuchTournament = () =>
  messageSheet("No such tournament", "Check the link. It may also be private, or have been removed.");

/**
 * Reads the tournament with this id or code and keeps it current, or returns null if there is none. An
 * outsider with a private tournament's code gets its summary, but no standings or games: see `isOpen`.
 * @param {string} name @param {AbortSignal} signal
 */
export async function followTournament(name, signal) {
  /** @type {Tournament} */
  let tournament;
  try {
    tournament = await client.request("GET", `/v1/tournaments/${name}`);
  } catch (error) {
    if (codeOf(error) === "not_found") return null;
    throw error;
  }
  return new LiveTournament(tournament, signal);
}

export class LiveTournament {
  #changes = new EventTarget();

  /** @param {Tournament} tournament @param {AbortSignal} signal */
  constructor(tournament, signal) {
    const { id, visibility, organising, me } = tournament;
    this.tournament = tournament;
    this.signal = signal;
    this.isOpen = visibility !== "private" || organising || Boolean(me && me.state !== "removed");
    if (!this.isOpen || signal.aborted) return;
    // If the watch fails, the page is built again, and says whether the tournament is gone or closed.
    /** @param {unknown} error */
    const onError = (error) => this.every(codeOf(error) === "not_found" ? TICK_MS : TRY_AGAIN_MS, showPage);
    signal.addEventListener(
      "abort",
      client.watchTournament(id, (newer) => this.#take(newer), onError),
    );
  }

  /** @param {Tournament} tournament */
  #take(tournament) {
    // A read that was sent before an action may be answered after it, and must not undo the newer state.
    if (tournament.seq < this.tournament.seq && tournament.now <= this.tournament.now) return;
    const { system, team_boards } = this.tournament;
    // Another format has other parts, so the page is built again.
    if (tournament.system !== system || tournament.team_boards !== team_boards) return void showPage();
    this.tournament = tournament;
    this.#changes.dispatchEvent(new Event("change"));
  }

  /** Calls `show` now and after each change. @param {(tournament: Tournament) => unknown} show */
  follow(show) {
    this.#changes.addEventListener("change", () => show(this.tournament));
    show(this.tournament);
  }

  /** @param {number} ms @param {() => unknown} action */
  every(ms, action) {
    if (this.signal.aborted) return;
    const timer = setInterval(action, ms);
    this.signal.addEventListener("abort", () => clearInterval(timer));
  }

  /**
   * Calls one of the tournament's routes. An answer that is the tournament is shown at once.
   * @template [Answer=unknown] @param {string} method @param {string} [part] @param {object} [body]
   * @returns {Promise<Answer>}
   */
  async request(method, part = "", body) {
    /** @type {Answer} */
    const answer = await client.request(method, `/v1/tournaments/${this.tournament.id}${part}`, body);
    if (this.#isThis(answer)) this.#take(answer);
    return answer;
  }

  /** @param {unknown} answer @returns {answer is Tournament} */
  #isThis(answer) {
    return answer instanceof Object && "id" in answer && answer.id === this.tournament.id;
  }
}

/** Returns the line that says how the tournament stands, with its countdown. @param {LiveTournament} live */
export function stageLine(live) {
  const [words, timer] = [h("div"), h("span.countdown", { role: "timer" })];
  const show = () => {
    const nowMs = client.now();
    const { headline, detail, untilMs } = stageOf(live.tournament, nowMs);
    redraw(words, [headline, detail], () => [h("strong", {}, headline), h("span.muted", {}, detail)]);
    const text = untilMs ? countdownText(untilMs - nowMs) : "";
    if (timer.textContent !== text) timer.textContent = text;
    timer.classList.toggle("muted", !client.online);
  };
  live.follow(show);
  live.every(TICK_MS, show);
  return h("div.stage", {}, words, timer);
}

/**
 * Returns a part of the page that is loaded, and loaded again after each change while it is in sight.
 * `update()` loads it if the tournament has changed. `reload()` always does, as when a page is turned.
 * @template Data @param {LiveTournament} live @param {HTMLElement} content
 * @param {object} source @param {(tournament: Tournament) => Promise<Data>} source.load
 * @param {(data: Data, tournament: Tournament) => void} source.show
 * @param {boolean} [source.isWholeField] Whether routine news waits for `restMs`, because a read is costly.
 * @returns {Part}
 */
export function livePart(live, content, { load, show, isWholeField = false }) {
  const problem = h("div.nothing", { role: "alert", hidden: true });
  const element = h("div.part", {}, problem, content);
  let shownFor = "";
  /** @type {Promise<void> | null} */
  let reading = null;
  let turn = 0;
  let rest = { untilMs: 0, stage: "" };
  const stage = () => {
    const { round, status, final, me } = live.tournament;
    return [round, status, final, me?.state, session.player?.id, turn].join();
  };
  const isResting = () => performance.now() < rest.untilMs && rest.stage === stage();

  async function refresh() {
    const wanted = () => [live.tournament.seq, session.player?.id, turn].join();
    while (shownFor !== wanted() && !isResting() && !live.signal.aborted) {
      const [key, stageAsked] = [wanted(), stage()];
      const turnAsked = turn;
      try {
        const data = await load(live.tournament);
        if (turnAsked === turn && !live.signal.aborted) show(data, live.tournament);
        [shownFor, problem.hidden, content.hidden] = [key, true, false];
        if (isWholeField) rest = { untilMs: performance.now() + restMs(live.tournament), stage: stageAsked };
      } catch (error) {
        fill(problem, h("p.muted", {}, errorWords(error)), button("Try again", reload));
        [shownFor, problem.hidden, content.hidden] = ["", false, true];
        return;
      }
    }
  }

  const update = () => (reading ??= refresh().finally(() => (reading = null)));
  const updateInSight = () => !document.hidden && element.checkVisibility() && update();
  function reload() {
    turn++;
    return update();
  }

  live.follow(updateInSight);
  live.every(TRY_AGAIN_MS, updateInSight); // This asks the server nothing unless the part is out of date.
  follow([], updateInSight, live.signal);
  return { element, update, reload };
}
