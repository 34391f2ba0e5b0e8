// The organiser's link, and those whom it has made organisers too.
import { confirmAction, copy, openDialog } from "../dialogs.js";
import { fill, h, redraw } from "../dom.js";
import { codeOf, errorWords } from "../errors.js";
import { toast } from "../notices.js";
import { keepPlace } from "../place.js";
import { showPage } from "../router.js";
import { requestAsPlayer, session } from "../session.js";
import { button, messageSheet } from "../widgets.js";
/** @import { Entrant, OrganiserLink } from "api" */
/** @import { Page } from "../router.js" */
/** @import { LiveTournament } from "./live.js" */

/** A key that has left the address, and that the server has yet to answer. @type {{ code: string, key: string } | null} */
let pending = null;

/**
 * Wraps a tournament's page, so that whoever opens it by an organiser's link becomes an organiser first.
 * @param {Page} page @returns {Page}
 */
export const redeemingOrganiserLink = (page) => async (visit) => {
  const [code, key] = [visit.parameter, new URLSearchParams(location.hash.slice(1)).get("organiser")];
  if (key !== null) {
    keepPlace({}, location.pathname + location.search);
    pending = { code, key };
  }
  if (pending?.code !== code) return page(visit);
  try {
    await requestAsPlayer("POST", `/v1/tournaments/${code}/organisers`, { key: pending.key });
    toast("You are an organiser of this tournament.");
  } catch (error) {
    // After any other failure the key is kept, for the page's "Try again".
    if (!["not_allowed", "invalid_request", "not_found"].includes(codeOf(error))) throw error;
    pending = null;
    if (codeOf(error) === "not_found") return page(visit);
    const onward = button("Open the tournament", showPage, { kind: "primary" });
    return messageSheet("This link does not make you an organiser", errorWords(error), onward);
  }
  pending = null;
  return page(visit);
};

/** @param {LiveTournament} live */
export function openOrganisers(live) {
  const [link, people] = [h("div.stack"), h("ul.entrants")];
  const offerLink = () =>
    fill(
      link,
      button("Make an organiser's link", makeLink, { kind: "primary", symbol: "link" }),
      h("p.muted", {}, "A new link ends any earlier one."),
    );

  async function makeLink() {
    /** @type {OrganiserLink} */
    const { url } = await live.request("POST", "/organiser-link");
    const field = h("input", {
      readonly: true,
      value: url,
      "aria-label": "Organiser's link",
      onfocus: ({ currentTarget }) => currentTarget.select(),
    });
    const note = h(
      "p.muted",
      { role: "status" },
      "The link is shown only now. A new one ends it, and dismisses nobody.",
    );
    const copyLink = () => copy(url, "Link");
    fill(
      link,
      field,
      h("div.row", {}, button("Copy link", copyLink, { kind: "primary" }), button("Replace it", makeLink)),
      note,
    );
    field.focus();
  }

  /** @param {Entrant} organiser */
  const confirmDismissal = ({ id, name }) =>
    confirmAction({
      title: id === session.player?.id ? "Stop organising?" : "Dismiss this organiser?",
      text: [
        [
          h("strong", {}, h("bdi", {}, name)),
          " can no longer run the tournament. The organiser's link ends too.",
        ],
      ],
      verb: "Dismiss",
      action: () => live.request("DELETE", `/organisers/${encodeURIComponent(id)}`).then(offerLink),
    });
  /** @param {Entrant} organiser @param {boolean} isCreator */
  const row = (organiser, isCreator) =>
    h(
      "li",
      {},
      h("span.name", {}, h("bdi", {}, organiser.name), organiser.id === session.player?.id && " (you)"),
      isCreator
        ? h("span.muted", {}, "Created it")
        : button("Dismiss", () => confirmDismissal(organiser), {
            kind: "quiet",
            "aria-label": `Dismiss ${organiser.name}`,
          }),
    );

  offerLink();
  const dialog = openDialog(
    "Organisers",
    h(
      "p",
      {},
      "Whoever opens the link can run this tournament as you do. Use it for a helper, or for your other device.",
    ),
    link,
    people,
  );
  live.follow(({ organiser, co_organisers, organising }) => {
    if (!organising) dialog.close();
    redraw(people, [organiser, co_organisers], () => [
      organiser && row(organiser, true),
      co_organisers.map((one) => row(one, false)),
    ]);
  });
}
