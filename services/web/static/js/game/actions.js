// What a player can do besides moving. The opponent's offers have rows of their own, so nothing hides them.
import { COLORS, opposite } from "../board/position.js";
import { playCareer } from "../career.js";
import { oncePerDoubleClick } from "../clicks.js";
import { h, redraw } from "../dom.js";
import { tournamentPath } from "../tournaments/words.js";
import { button } from "../widgets.js";
import { capital, isSomebody } from "../words.js";
/** @import { IconName } from "../icons.js" */
/** @import { Child } from "../dom.js" */
/** @import { ButtonOptions } from "../widgets.js" */
/** @import { gameReview } from "./review.js" */
/** @import { Command, Table } from "./table.js" */

/** @typedef {ReturnType<typeof factsOf>} Facts */
/** @typedef {"resign" | "resignOne" | "agree"} Question */

/**
 * @param {Table} table @param {ReturnType<typeof gameReview>} review
 * @param {() => number | null} nextLevel The career's level that follows a win, once that is known.
 */
export function actionBar(table, review, nextLevel) {
  const element = h("div.actions");
  /** The question that is open. @type {Question | null} */
  let confirming = null;

  /** @param {string} label @param {Command} command @param {ButtonOptions} [options] */
  const send = (label, command, options) => button(label, () => table.command(command), options);
  /** @param {string} label @param {IconName} symbol @param {Question} what */
  const ask = (label, symbol, what) => button(label, () => (confirming = what), { symbol });
  /** @param {string} label @param {IconName} symbol */
  const waiting = (label, symbol) => button(label, () => {}, { symbol, disabled: true });
  /** @param {...Child} buttons */
  const row = (...buttons) => h("div.choices", {}, buttons);
  /** @param {string} text @param {(action: "accept" | "decline") => unknown} answer */
  const offer = (text, answer) =>
    h(
      "div.prompt.offer",
      { role: "group", "aria-label": text },
      h("p", {}, text),
      button("Accept", () => answer("accept"), { kind: "primary" }),
      button("Decline", () => answer("decline")),
    );

  /** @param {string} label @param {Command} command */
  const confirmed = (label, command) => {
    const proceed = () => {
      confirming = null;
      return table.command(command);
    };
    return button(label, proceed, { kind: "danger" });
  };
  /**
   * "Play on" comes last, where Resign was, so that a second click on that spot does not resign.
   * @param {string | null} text @param {...Child} buttons
   */
  const question = (text, ...buttons) =>
    h(
      "div.prompt.question",
      {},
      text && h("p", {}, text),
      buttons,
      button("Play on", () => (confirming = null)),
    );
  const confirmations = {
    resign: () => question("Resign?", confirmed("Yes, resign", { type: "resign" })),
    resignOne: () =>
      question(
        null,
        COLORS.map((color) => confirmed(`${capital(color)} resigns`, { type: "resign", color })),
      ),
    agree: () => question("Both agree?", confirmed("Yes, draw", { type: "draw", action: "offer" })),
  };

  /** @param {Facts} facts */
  function drawButton({ mode, drawOffer, seat }) {
    if (mode === "computer") return null; // The computer always declines.
    if (mode === "local") return ask("Agree a draw", "equal", "agree");
    if (drawOffer) return waiting(drawOffer === seat ? "Draw offered" : "Offer draw", "equal");
    return button("Offer draw", () => table.offerDraw(), { symbol: "equal" });
  }

  /** @param {Facts} facts */
  function takebackButton({ takebackOffer, mayTakeBack, seat }) {
    if (takebackOffer || !mayTakeBack) return waiting(takebackOffer === seat ? "Asked" : "Take back", "undo");
    const takeBack = oncePerDoubleClick(() => table.takeback("offer"));
    return button("Take back", takeBack, { symbol: "undo" });
  }

  /** @param {Facts} facts */
  function claimButton({ claim }) {
    const label = claim === "now" ? "Claim draw" : claim === "armed" ? "Don't claim" : null;
    const meaning = label ? null : "Claim a draw with my move";
    return button(label ?? "Claim", () => table.claimDraw(), {
      kind: claim === "now" ? "primary" : "plain",
      symbol: "scales",
      disabled: claim === "waiting",
      "aria-label": meaning,
      title: meaning,
    });
  }

  /** @param {Facts} facts */
  function ownMoves(facts) {
    if (confirming) return confirmations[confirming]();
    const resign = ask("Resign", "flag", facts.mode === "local" ? "resignOne" : "resign");
    if (facts.mayClaimWin)
      return row(send("Claim the win", { type: "claim_win" }, { kind: "primary" }), resign);
    return row(
      facts.takebacks && takebackButton(facts),
      facts.claim && claimButton(facts),
      facts.mayAbort ? send("Abort", { type: "abort" }, { symbol: "close" }) : [drawButton(facts), resign],
    );
  }

  /** @param {Facts} facts */
  function duringPlay(facts) {
    if (!facts.seat) return null;
    const theirs = opposite(facts.seat);
    return [
      facts.drawOffer === theirs &&
        offer(`${capital(theirs)} offers a draw`, (action) => table.answerDraw(action)),
      facts.takebackOffer === theirs &&
        offer(`${capital(theirs)} asks to take back`, (action) => table.takeback(action)),
      ownMoves(facts),
    ];
  }

  /** @param {Facts} facts */
  function rematchButton({ seat, mode, rematchOffer, rematchGame }) {
    if (rematchGame) return h("a.button.primary", { href: `/game/${rematchGame}` }, "Next game");
    if (!seat || mode === "tournament" || rematchOffer === opposite(seat)) return null;
    const [{ career, level }, next] = [table.game, nextLevel()];
    if (career && level)
      return button(next ? "Next level" : "Play again", () => playCareer(next ?? level), { kind: "primary" });
    if (!isSomebody(table.game[opposite(seat)]) && mode !== "computer") return null;
    if (rematchOffer) return send("Cancel rematch", { type: "rematch", action: "cancel" });
    return send("Rematch", { type: "rematch", action: "offer" }, { kind: "primary" });
  }

  /** @param {Facts} facts */
  function afterwards(facts) {
    const [href, label] = table.game.career ? ["/computer", "Career ladder"] : ["/", "New game"];
    const { tournament } = table.game;
    const theirs = facts.seat && opposite(facts.seat);
    return [
      theirs &&
        facts.rematchOffer === theirs &&
        offer(`${capital(theirs)} wants a rematch`, (action) => table.command({ type: "rematch", action })),
      row(
        rematchButton(facts),
        review.mayStart() && button("Review", review.start),
        tournament
          ? h("a.button.primary", { href: tournamentPath(tournament) }, "Back to the tournament")
          : h("a.button.plain", { href }, label),
      ),
    ];
  }

  let offersShown = 0;

  /** @param {number} nowMs */
  function show(nowMs) {
    const facts = factsOf(table, nowMs);
    if (!facts.active) confirming = null;
    redraw(element, [facts, confirming, review.mayStart(), nextLevel()], () =>
      facts.active ? duringPlay(facts) : afterwards(facts),
    );
    const offers = element.querySelectorAll(".offer").length;
    // On a phone the player may be down at the chat, where a new offer is out of sight.
    if (offers > offersShown) scrollTo(0, 0);
    offersShown = offers;
  }

  return { element, show };
}

/** @param {Table} table @param {number} nowMs */
function factsOf(table, nowMs) {
  const { game, seat, active, claimWithMove } = table;
  const mayClaim = seat === game.turn && !game.touched;
  const claim = !mayClaim ? "waiting" : game.claimable ? "now" : claimWithMove ? "armed" : "later";
  const isGone = game.claim_win_at !== null && nowMs >= game.claim_win_at && table.isInTouch;
  return {
    seat: game.mode === "local" ? table.seats[0] : seat,
    active,
    mode: game.mode,
    mayAbort: game.ply < 2 && !table.isBinding,
    mayClaimWin: isGone && seat !== game.turn,
    claim: game.draws === "claim" && claim,
    takebacks: game.takebacks,
    mayTakeBack: game.takebacks && game.ply >= (seat === game.turn && game.mode !== "local" ? 2 : 1),
    takebackOffer: game.takeback_offer,
    drawOffer: game.draw_offer,
    rematchOffer: game.rematch_offer,
    rematchGame: game.rematch_game,
    seatIds: [game.white.id, game.black.id],
  };
}
