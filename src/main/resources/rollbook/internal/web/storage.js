// The browser's "localStorage" and "sessionStorage", either of which may be full or forbidden.

/** Null if there is no such value. */
export function recall(store, key) {
  try {
    return JSON.parse(window[store].getItem(key));
  } catch {
    return null;
  }
}

/** Null removes the key. Says whether it worked. */
export function remember(store, key, value) {
  try {
    if (value === null) {
      window[store].removeItem(key);
    } else {
      window[store].setItem(key, JSON.stringify(value));
    }
    return true;
  } catch {
    return false;
  }
}

export function keysIn(store) {
  try {
    return Object.keys(window[store]);
  } catch {
    return [];
  }
}
