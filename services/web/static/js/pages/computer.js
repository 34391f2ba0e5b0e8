import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { inbox, refreshInbox } from "../inbox.js";
import { setTitle } from "../notices.js";
import { unsentPrivacy } from "../privacy.js";
import { openGame } from "../router.js";
import { client, requestAsPlayer } from "../session.js";
import { clockField, colorField, readSettings, takebacksField } from "../settings-form.js";
import { button, choice, form, formFoot } from "../widgets.js";
/** @import { Career, Game, Level, Levels } from "api" */
/** @import { FormValues } from "../widgets.js" */

/** @param {object} settings */
async function start(settings) {
  /** @type {Game} */
  const game = await requestAsPlayer("POST", "/v1/games", {
    mode: "computer",
    ...unsentPrivacy(),
    ...settings,
  });
  openGame(game.id);
}

/** @param {Level} level */
const strength = ({ rating }) => `about ${rating}`;

export async function computerPage() {
  setTitle("Play the computer");
  /** @type {[Promise<Levels>, Promise<Career> | Career]} */
  const reads = [
    client.request("GET", "/v1/levels"),
    client.token ? requestAsPlayer("GET", "/v1/me/career") : { unlocked: 1, beaten: [] },
  ];
  const [{ levels }, career] = await Promise.all([...reads, refreshInbox()]);
  return h(
    "div.computer",
    {},
    h("header", {}, h("h1", {}, "Play the computer")),
    freePlay(levels),
    ladder(levels, career),
  );
}

/** @param {Level[]} levels */
function freePlay(levels) {
  const caption = h("p.muted");
  /** @param {Level} level */
  const describe = (level) => fill(caption, `${level.name}, rated ${strength(level)}`);
  const picker = choice(
    "Level",
    "level",
    levels.map(({ level }) => [level, level]),
    levels[0].level,
    (index) => describe(levels[index]),
  );
  picker.append(describe(levels[0]));
  /** @param {FormValues} values */
  const play = (values) => start({ ...readSettings(values), level: Number(values.level) });
  return h(
    "section.card",
    {},
    h("h2", {}, "Free play"),
    form(play, picker, colorField(), clockField("none"), takebacksField(), formFoot("Start the game")),
  );
}

/** @param {Level[]} levels @param {Career} career */
function ladder(levels, { unlocked, beaten }) {
  const live = () => inbox.games.find(({ career }) => career);
  // A player has one career game at a time, and another tab may have begun one since this page was drawn.
  /** @param {number} level */
  const play = async (level) => {
    await refreshInbox();
    const game = live();
    if (game) openGame(game.id, { notice: "Finish this career game first." });
    else await start({ level, career: true });
  };
  /** @param {Level} entry */
  const rung = (entry) => {
    const { level, name } = entry;
    const game = live();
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
        : game?.level === level
          ? h("a.button.primary", { href: `/game/${game.id}` }, "Carry on")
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
