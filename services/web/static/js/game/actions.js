// What a player can do besides moving: abort, resign, draw, claim, rematch.
import { opposite } from "../board/position.js";
import { h, redraw } from "../dom.js";
import { button } from "../widgets.js";
import { capital } from "../words.js";

export function actionBar(table) {
  const element = h("div.actions");
  let confirming = null; // {question, verb, type, fields}

  const send = (label, type, fields, options) => button(label, () => table.command(type, fields), options);
  const ask = (label, symbol, request) => button(label, () => (confirming = request()), { symbol });
  const prompt = (text, ...buttons) => h("div.prompt", {}, h("p", {}, text), buttons);
  const answers = (type) => [
    send("Accept", type, { action: "accept" }, { kind: "primary" }),
    send("Decline", type, { action: "decline" }),
  ];

  function confirmation() {
    const { question, verb, type, fields } = confirming;
    const proceed = () => {
      confirming = null;
      return table.command(type, fields);
    };
    return prompt(
      question,
      button(verb, proceed, { kind: "danger" }),
      button("Play on", () => (confirming = null)),
    );
  }

  function resignation() {
    const local = table.game.mode === "local";
    const question = local ? `Does ${capital(table.seat)} resign?` : "Resign this game?";
    return { question, verb: "Yes, resign", type: "resign", fields: local ? { color: table.seat } : {} };
  }

  function drawButton({ mode, drawOffer, seat }) {
    if (mode === "computer") return null; // it always declines
    const agreement = {
      question: "Do you both agree to a draw?",
      verb: "Yes, draw",
      type: "draw",
      fields: { action: "offer" },
    };
    if (mode === "local") return ask("Agree a draw", "equal", () => agreement);
    if (drawOffer === opposite(seat)) return null; // it is being answered above
    if (drawOffer === seat) return h("button.button.plain", { disabled: true }, "Draw offered");
    return button("Offer draw", () => table.offerDraw(), { symbol: "equal" });
  }

  function claimButton({ claim }) {
    const label = { now: "Claim draw", armed: "Don't claim" }[claim] ?? "Claim a draw with my move";
    return button(label, () => table.claimDraw(), {
      kind: claim === "now" ? "primary" : "quiet",
      disabled: claim === "waiting",
    });
  }

  function duringPlay(facts) {
    if (confirming) return confirmation();
    return [
      facts.drawOffer === opposite(facts.seat) && prompt("Your opponent offers a draw.", answers("draw")),
      facts.mayClaimWin && h("div.prompt", {}, send("Claim the win", "claim_win", {}, { kind: "primary" })),
      facts.mayAbort
        ? send("Abort", "abort", {}, { symbol: "close" })
        : [drawButton(facts), ask("Resign", "flag", resignation)],
      facts.claim && !facts.mayAbort && claimButton(facts),
    ];
  }

  function afterwards({ seat, rematchOffer, rematchGame }) {
    const { career } = table.game;
    const leave = h(
      "a.button.plain",
      { href: career ? "/computer" : "/" },
      career ? "Career ladder" : "New game",
    );
    if (rematchGame)
      return [h("a.button.primary", { href: `/game/${rematchGame}` }, "Go to the rematch"), leave];
    if (!seat) return leave;
    if (rematchOffer === opposite(seat)) return prompt("Your opponent wants a rematch.", answers("rematch"));
    if (rematchOffer) return [h("button.button.plain", { disabled: true }, "Rematch offered"), leave];
    return [send("Rematch", "rematch", { action: "offer" }, { kind: "primary" }), leave];
  }

  function show(nowMs) {
    const facts = factsOf(table, nowMs);
    if (!facts.active) confirming = null;
    redraw(element, [facts, confirming], () =>
      facts.active ? Boolean(facts.seat) && duringPlay(facts) : afterwards(facts),
    );
  }

  return { element, show };
}

function factsOf({ game, seat, active, claimWithMove }, nowMs) {
  const claim = seat !== game.turn ? "waiting" : game.claimable ? "now" : claimWithMove ? "armed" : "later";
  return {
    seat,
    active,
    mode: game.mode,
    mayAbort: game.ply < 2,
    mayClaimWin: Boolean(game.claim_win_at) && nowMs >= game.claim_win_at && seat !== game.turn,
    claim: game.draws === "claim" && claim,
    drawOffer: game.draw_offer,
    rematchOffer: game.rematch_offer,
    rematchGame: game.rematch_game,
  };
}
