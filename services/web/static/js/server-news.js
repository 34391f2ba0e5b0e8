// Turns what the socket hears into news, and says in a banner why a player is cut off.
import { byId } from "./dom.js";
import { errorWords } from "./errors.js";
import { catchUp, follow, retryMs, tell } from "./news.js";
import { toast } from "./notices.js";
import { showPage } from "./router.js";
import { client, session } from "./session.js";
/** @import { ListName } from "api" */

/** The public list that the page shows, if any. @type {ListName | null} */
let shownList = null;

// A failure is ignored, since the request is repeated on each new socket.
const askForListNews = () => client.online && client.watchLists(shownList ? [shownList] : []).catch(() => {});

/** Asks the server for news of a public list, until `signal` aborts. @param {ListName} name @param {AbortSignal} signal */
export function hearOfList(name, signal) {
  if (signal.aborted) return;
  shownList = name;
  askForListNews();
  signal.addEventListener("abort", () => {
    shownList = null;
    askForListNews();
  });
}

export function startServerNews() {
  let [wasOnline, isLost] = [false, false];
  const showBanner = () => {
    const lockout = client.banned ?? session.expiry;
    const text = lockout ? errorWords(lockout) : isLost ? "Connection lost. Reconnecting…" : "";
    if (byId("connection").textContent !== text) byId("connection").textContent = text;
  };
  client.addEventListener("offline", () => {
    isLost = true;
    showBanner();
  });
  client.addEventListener("online", () => {
    if (shownList) askForListNews();
    if (wasOnline || isLost) catchUp();
    [wasOnline, isLost] = [true, false];
    showBanner();
  });
  client.addEventListener("hello", showBanner);
  client.addEventListener("list_changed", ({ detail }) => tell(detail.list));
  client.addEventListener("banned", () => {
    showBanner();
    showPage();
    awaitLifting(showBanner);
  });
  session.addEventListener("change", showBanner);
  const reconnect = () => client.banned || session.expiry || client.connect();
  addEventListener("online", reconnect);
  document.addEventListener("visibilitychange", () => document.hidden || reconnect());
}

/** A banned player has no socket on which to hear of the ban's end, so they ask, ever less often. @param {() => void} onLifted */
function awaitLifting(onLifted) {
  const [done, { token }] = [new AbortController(), client];
  let [tries, timer] = [0, 0];
  const ask = follow(
    [],
    async () => {
      clearTimeout(timer);
      if (client.banned) await client.request("GET", "/v1/me").catch(() => {});
      if (client.banned) return void (timer = setTimeout(ask, retryMs(tries++)));
      done.abort();
      onLifted();
      await showPage();
      if (client.token === token) toast("Your ban has ended.");
    },
    done.signal,
  );
  timer = setTimeout(ask, retryMs(tries++));
}
