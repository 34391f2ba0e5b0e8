// What a player can do besides moving. The opponent's offers have rows of their own, so that nothing hides one.
import { opposite } from "../board/position.js";
import { oncePerDoubleClick } from "../clicks.js";
import { h, redraw } from "../dom.js";
import { tournamentPath } from "../tournaments/words.js";
import { button } from "../widgets.js";
import { capital } from "../words.js";

export function actionBar(table, review) {
  const element = h("div.actions");
  let confirming = null; // a key of `confirmations`

  const send = (label, type, fields, options) => button(label, () => table.command(type, fields), options);
  const ask = (label, symbol, what) => button(label, () => (confirming = what), { symbol });
  const waiting = (label, symbol) => button(label, () => {}, { symbol, disabled: true });
  const row = (...buttons) => h("div.choices", {}, buttons);
  const offer = (text, answer) =>
    h(
      "div.prompt.offer",
      { role: "group", "aria-label": text },
      h("p", {}, text),
      button("Accept", () => answer("accept"), { kind: "primary" }),
      button("Decline", () => answer("decline")),
    );

  const confirmed = (label, type, fields) => {
    const proceed = () => {
      confirming = null;
      return table.command(type, fields);
    };
    return button(label, proceed, { kind: "danger" });
  };
  // "Play on" comes last, where Resign was.
  const question = (text, ...buttons) =>
    h(
      "div.prompt.question",
      {},
      text && h("p", {}, text),
      buttons,
      button("Play on", () => (confirming = null)),
    );
  const confirmations = {
    resign: () => question("Resign?", confirmed("Yes, resign", "resign")),
    resignOne: () =>
      question(
        null,
        ["white", "black"].map((color) => confirmed(`${capital(color)} resigns`, "resign", { color })),
      ),
    agree: () => question("Both agree?", confirmed("Yes, draw", "draw", { action: "offer" })),
  };

  function drawButton({ mode, drawOffer, seat }) {
    if (mode === "computer") return null; // it always declines
    if (mode === "local") return ask("Agree a draw", "equal", "agree");
    if (drawOffer) return waiting(drawOffer === seat ? "Draw offered" : "Offer draw", "equal");
    return button("Offer draw", () => table.offerDraw(), { symbol: "equal" });
  }

  function takebackButton({ takebackOffer, mayTakeBack, seat }) {
    if (takebackOffer || !mayTakeBack) return waiting(takebackOffer === seat ? "Asked" : "Take back", "undo");
    const takeBack = oncePerDoubleClick(() => table.takeback("offer"));
    return button("Take back", takeBack, { symbol: "undo" });
  }

  function claimButton({ claim }) {
    const label = { now: "Claim draw", armed: "Don't claim" }[claim];
    const meaning = label ? null : "Claim a draw with my move";
    return button(label ?? "Claim", () => table.claimDraw(), {
      kind: claim === "now" ? "primary" : "plain",
      symbol: "scales",
      disabled: claim === "waiting",
      "aria-label": meaning,
      title: meaning,
    });
  }

  function ownMoves(facts) {
    if (confirming) return confirmations[confirming]();
    const resign = ask("Resign", "flag", facts.mode === "local" ? "resignOne" : "resign");
    if (facts.mayClaimWin) return row(send("Claim the win", "claim_win", {}, { kind: "primary" }), resign);
    return row(
      facts.takebacks && takebackButton(facts),
      facts.claim && claimButton(facts),
      facts.mayAbort ? send("Abort", "abort", {}, { symbol: "close" }) : [drawButton(facts), resign],
    );
  }

  function duringPlay(facts) {
    const theirs = opposite(facts.seat);
    return [
      facts.drawOffer === theirs &&
        offer(`${capital(theirs)} offers a draw`, (action) => table.answerDraw(action)),
      facts.takebackOffer === theirs &&
        offer(`${capital(theirs)} asks to take back`, (action) => table.takeback(action)),
      ownMoves(facts),
    ];
  }

  function rematchButton({ seat, mode, rematchOffer, rematchGame }) {
    if (rematchGame) return h("a.button.primary", { href: `/game/${rematchGame}` }, "Next game");
    if (!seat || mode === "tournament" || rematchOffer === opposite(seat)) return null;
    if (rematchOffer) return send("Cancel rematch", "rematch", { action: "cancel" });
    return send("Rematch", "rematch", { action: "offer" }, { kind: "primary" });
  }

  function afterwards(facts) {
    const [href, label] = table.game.career ? ["/computer", "Career ladder"] : ["/", "New game"];
    const { tournament } = table.game;
    const isAsked = facts.seat && facts.rematchOffer === opposite(facts.seat);
    return [
      isAsked &&
        offer(`${capital(facts.rematchOffer)} wants a rematch`, (action) =>
          table.command("rematch", { action }),
        ),
      row(
        rematchButton(facts),
        facts.mayReview && button("Review", review.start),
        tournament
          ? h("a.button.primary", { href: tournamentPath(tournament) }, "Back to the tournament")
          : h("a.button.plain", { href }, label),
      ),
    ];
  }

  let offersShown = 0;

  function show(nowMs) {
    const facts = { ...factsOf(table, nowMs), mayReview: review.mayStart() };
    if (!facts.active) confirming = null;
    redraw(element, [facts, confirming], () =>
      facts.active ? Boolean(facts.seat) && duringPlay(facts) : afterwards(facts),
    );
    const offers = element.querySelectorAll(".offer").length;
    if (offers > offersShown) scrollTo(0, 0); // from the chat, on a phone
    offersShown = offers;
  }

  return { element, show };
}

function factsOf(table, nowMs) {
  const { game, seat, active, claimWithMove } = table;
  const claim = seat !== game.turn ? "waiting" : game.claimable ? "now" : claimWithMove ? "armed" : "later";
  const isGone = Boolean(game.claim_win_at) && nowMs >= game.claim_win_at && table.isInTouch;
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
  };
}
