// Where the visitor is within a page. The history entry keeps it, so that Back and reload return there.

/** Setting the fragment makes an entry with no state, so the place is kept here too. */
let latest = /** @type {Record<string, unknown>} */ ({});

/** @returns {Record<string, any>} */
export const keptPlace = () => history.state ?? {};

/**
 * Adds `values` to the kept place. Pass a new `address` if a copied link should lead to this place too.
 * @param {Record<string, unknown>} values @param {string} [address]
 */
export function keepPlace(values, address) {
  history.replaceState((latest = { ...history.state, ...values }), "", address);
}

/** Gives the current entry the place that was last kept. */
export const carryPlaceOver = () => keepPlace(latest);

/** @param {string} name */
export const queryValue = (name) => new URLSearchParams(location.search).get(name);
