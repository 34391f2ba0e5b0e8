// Where the browser forbids localStorage, values last as long as the page.
const fallback = new Map();

export function recall(key) {
  try {
    return fallback.get(key) ?? localStorage.getItem(`arbiter.${key}`);
  } catch {
    return null;
  }
}

/** Keep a string, or forget it with null. */
export function remember(key, value) {
  fallback.delete(key);
  try {
    if (value === null) localStorage.removeItem(`arbiter.${key}`);
    else localStorage.setItem(`arbiter.${key}`, value);
  } catch {
    fallback.set(key, value);
  }
}
