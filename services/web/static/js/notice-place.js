// Keeps every notice off the board and the clocks. On a page without a board, the style sheet places them.
import { byId } from "./dom.js";
import { CRAMPED_BELOW_PX, freeArea } from "./free-area.js";

const NEVER_COVERED = "main > * > .board, .player .clock";
const SELDOM_COVERED = ".status, .actions, .verdict, .puzzle .row, .chat form";

export function startPlacingNotices() {
  const notices = byId("notices");
  let placedFor = "";
  /** @param {string} selector */
  const boxesOf = (selector) =>
    [...document.querySelectorAll(selector)]
      .map((one) => one.getBoundingClientRect())
      .filter(({ width }) => width);

  function place() {
    if (!notices.textContent?.trim()) return;
    const [never, seldom] = [boxesOf(NEVER_COVERED), boxesOf(SELDOM_COVERED)];
    const { clientWidth: width, clientHeight: height } = document.documentElement;
    const facts = JSON.stringify([never, seldom, width, height]);
    if (facts === placedFor) return;
    placedFor = facts;
    notices.classList.toggle("beside-board", never.length > 0);
    notices.classList.remove("cramped");
    if (!never.length) return notices.removeAttribute("style");
    const area = freeArea(width, height, [...never, ...seldom]) ?? freeArea(width, height, never);
    // If there is no room, only screen readers get the notices. The bell still has all that waits.
    const { left, top, right, bottom } = area ?? { left: 0, top: 0, right: 0, bottom: 0 };
    notices.classList.toggle("cramped", bottom - top < CRAMPED_BELOW_PX);
    const box = { left, top, width: right - left, height: bottom - top };
    for (const [name, px] of Object.entries(box)) notices.style.setProperty(name, `${px}px`);
  }

  for (const type of ["scroll", "resize"]) addEventListener(type, place);
  new MutationObserver(place).observe(document.body, { childList: true, subtree: true });
  new ResizeObserver(place).observe(byId("page"));
}
