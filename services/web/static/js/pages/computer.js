import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { inbox, refreshInbox } from "../inbox.js";
import { setTitle } from "../notices.js";
import { unsentPrivacy } from "../privacy.js";
import { openGame } from "../router.js";
import { client, requestAsPlayer } from "../session.js";
import { clockField, colorField, readSettings, takebacksField } from "../settings-form.js";
import { button, choice, form, formFoot } from "../widgets.js";

const start = async (settings) =>
  openGame(
    (await requestAsPlayer("POST", "/v1/games", { mode: "computer", ...unsentPrivacy(), ...settings })).id,
  );
const strength = ({ rating }) => `about ${rating}`;

export async function computerPage() {
  setTitle("Play the computer");
  const [{ levels }, career] = await Promise.all([
    client.request("GET", "/v1/levels"),
    client.token ? requestAsPlayer("GET", "/v1/me/career") : { unlocked: 1, beaten: [] },
    refreshInbox(),
  ]);
  return h(
    "div.computer",
    {},
    h("header", {}, h("h1", {}, "Play the computer")),
    freePlay(levels),
    ladder(levels, career),
  );
}

function freePlay(levels) {
  const caption = h("p.muted");
  const describe = (level) => fill(caption, `${level.name}, rated ${strength(level)}`);
  const picker = choice(
    "Level",
    "level",
    levels.map(({ level }) => [level, level]),
    levels[0].level,
  );
  picker.addEventListener("change", ({ target }) =>
    describe(levels.find(({ level }) => level === Number(target.value))),
  );
  picker.append(describe(levels[0]));
  const play = (values) => start({ ...readSettings(values), level: Number(values.level) });
  return h(
    "section.card",
    {},
    h("h2", {}, "Free play"),
    form(play, picker, colorField(), clockField("none"), takebacksField(), formFoot("Start the game")),
  );
}

function ladder(levels, { unlocked, beaten }) {
  const live = () => inbox.games.find(({ career }) => career);
  // A player has one career game at a time, and another tab may have begun one since this page was drawn.
  const play = async (level) => {
    await refreshInbox();
    if (live()) openGame(live().id, { notice: "Finish this career game first." });
    else await start({ level, career: true });
  };
  const rung = (entry) => {
    const { level, name } = entry;
    const state = beaten.includes(level) ? "beaten" : level <= unlocked ? "open" : "locked";
    const options = {
      kind: state === "open" ? "primary" : "plain",
      "aria-label": `${state === "open" ? "Play" : "Replay"} career level ${level}`,
    };
    return h(
      `li.list-row.${state}`,
      {},
      h("span.badge", {}, state === "beaten" ? icon("check") : level),
      h(
        "span.words",
        {},
        h("strong", {}, name),
        h("span.muted", {}, state === "beaten" ? "Beaten" : `Rated ${strength(entry)}`),
      ),
      state === "locked"
        ? h("span.lock", { role: "img", "aria-label": "Locked" }, icon("lock"))
        : live()?.level === level
          ? h("a.button.primary", { href: `/game/${live().id}` }, "Carry on")
          : button(state === "open" ? "Play" : "Replay", () => play(level), options),
    );
  };
  const intro = h("p.muted", {}, "Beat a level to unlock the next.");
  return h(
    "section.card",
    {},
    h("header", {}, h("h2", {}, "Career"), intro),
    h("ol.ladder", {}, levels.map(rung)),
  );
}
