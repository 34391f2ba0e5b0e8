// Where the visitor is within a page. The history entry keeps it, so that Back and reload return there.

/** @returns {Record<string, any>} */
export const keptPlace = () => history.state ?? {};

/**
 * Adds `values` to the kept place. Pass a new `address` if a copied link should lead to this place too.
 * @param {Record<string, unknown>} values @param {string} [address]
 */
export function keepPlace(values, address) {
  history.replaceState({ ...history.state, ...values }, "", address);
}

/** @param {string} name */
export const queryValue = (name) => new URLSearchParams(location.search).get(name);
