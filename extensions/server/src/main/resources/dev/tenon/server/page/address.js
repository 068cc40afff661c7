// The address after the #: nothing for a new chat, c/ID for a conversation, or a run's id.

export const NEW_CHAT = "";

export const chatAddress = (id) => `c/${id}`;

export const currentAddress = () => location.hash.slice(1);

export function partsOf(address) {
  return address.startsWith("c/") ? { chatId: address.slice(2) } : { runId: address };
}

/** Changes the address without an event, so the caller shows it. */
export function setAddress(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address ? `#${address}` : location.pathname + location.search);
}

/** A link may bring a token after its #, which browsers send to no server. It leaves the address at once. */
export function takeToken(addressBefore) {
  const [, token] = /^token=(.*)$/s.exec(currentAddress()) ?? [];
  if (token !== undefined) setAddress(addressBefore, { replace: true });
  // A browser escapes these four in an address.
  return token?.replace(/%(22|3C|3E|60)/g, (escape) => decodeURIComponent(escape));
}
