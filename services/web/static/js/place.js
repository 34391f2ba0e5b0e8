// Where the visitor is within a page: kept in its history entry, so that Back and reload return there.

export const keptPlace = () => history.state ?? {};

/** `address` also puts it in the address, for what a link should carry. */
export function keepPlace(values, address) {
  history.replaceState({ ...history.state, ...values }, "", address);
}

export const queryValue = (name) => new URLSearchParams(location.search).get(name);
