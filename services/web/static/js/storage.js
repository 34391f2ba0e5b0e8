/** Strings by key. Where the browser forbids its storage, they last as long as the page. */
function shelf(storage) {
  const fallback = new Map();
  return {
    recall(key) {
      try {
        return fallback.get(key) ?? storage().getItem(`arbiter.${key}`);
      } catch {
        return null;
      }
    },
    /** Null forgets it. */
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
