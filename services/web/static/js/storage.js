// An embedded page reads nothing from storage, so it never gets a token.
const isEmbedded = () => globalThis.location?.pathname.startsWith("/embed/");

/**
 * Keeps strings by key. Where the browser forbids its storage, they last as long as the page.
 * @param {() => Storage} storage
 */
function shelf(storage) {
  /** @type {Map<string, string | null>} */
  const fallback = new Map();
  return {
    /** @param {string} key */
    recall(key) {
      try {
        return fallback.get(key) ?? (isEmbedded() ? null : storage().getItem(`arbiter.${key}`));
      } catch {
        return null;
      }
    },
    /** A null value forgets the key. @param {string} key @param {string | null} value */
    remember(key, value) {
      fallback.delete(key);
      try {
        if (value === null) storage().removeItem(`arbiter.${key}`);
        else storage().setItem(`arbiter.${key}`, value);
      } catch {
        fallback.set(key, value);
      }
    },
  };
}

export const { recall, remember } = shelf(() => localStorage);
export const thisTab = shelf(() => sessionStorage);
