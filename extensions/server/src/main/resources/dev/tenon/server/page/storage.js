// What outlasts a reload. Where the browser refuses storage, the page works without it.

export function recall(name, storage = "sessionStorage") {
  try {
    return window[storage].getItem(keyOf(name)) ?? "";
  } catch {
    return "";
  }
}

/** An empty text is forgotten. */
export function remember(name, text, storage = "sessionStorage") {
  try {
    if (text) window[storage].setItem(keyOf(name), text);
    else window[storage].removeItem(keyOf(name));
  } catch {
    // It is still in memory.
  }
}

/** Not randomUUID, which a page has only over HTTPS or on loopback. */
export function randomKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Several servers may share a host, each under its own path.
function keyOf(name) {
  return `tenon:${location.pathname}:${name}`;
}
