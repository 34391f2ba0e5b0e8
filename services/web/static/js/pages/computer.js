import { playCareer, playComputer } from "../career.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { inbox, refreshInbox } from "../inbox.js";
import { followed } from "../lists.js";
import { setTitle } from "../notices.js";
import { client, requestAsPlayer } from "../session.js";
import { clockField, colorField, readSettings, takebacksField } from "../settings-form.js";
import { button, choice, form, formFoot } from "../widgets.js";
/** @import { Career, Level, Levels } from "api" */
/** @import { Visit } from "../router.js" */
/** @import { FormValues } from "../widgets.js" */

/** @param {Level} level */
const strength = ({ rating }) => `about ${rating}`;

/** @param {Visit} visit */
export async function computerPage({ signal }) {
  setTitle("Play the computer");
  /** @type {Levels} */
  const { levels } = await client.request("GET", "/v1/levels");
  async function career() {
    /** @type {Promise<Career> | Career} */
    const reading = client.token ? requestAsPlayer("GET", "/v1/me/career") : { unlocked: 1, beaten: [] };
    return ladder(levels, (await Promise.all([reading, refreshInbox()]))[0]);
  }
  return h(
    "div.computer",
    {},
    h("header", {}, h("h1", {}, "Play the computer")),
    freePlay(levels),
    await followed(["own results"], career, signal),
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
  const play = (values) => playComputer({ ...readSettings(values), level: Number(values.level) });
  return h(
    "section.card",
    {},
    h("h2", {}, "Free play"),
    form(play, picker, colorField(), clockField("none"), takebacksField(), formFoot("Start the game")),
  );
}

/** @param {Level[]} levels @param {Career} career */
function ladder(levels, { unlocked, beaten }) {
  /** @param {Level} entry */
  const rung = (entry) => {
    const { level, name } = entry;
    const game = inbox.games.find((one) => one.career && one.level === level);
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
        : game
          ? h("a.button.primary", { href: `/game/${game.id}` }, "Carry on")
          : button(state === "open" ? "Play" : "Replay", () => playCareer(level), options),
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
