// The page changes under people's hands. This keeps that from losing their place, or from pressing a button for them.
import { byId } from "./dom.js";

const isUsable = (node) => node.isConnected && !node.matches(":disabled") && node.checkVisibility();

/** When the focused control goes, focus moves to the nearest part around it, which no key fires. */
export function keepFocus() {
  let path = [];
  document.addEventListener("focusin", (event) => (path = event.composedPath().filter((node) => node instanceof Element)));
  new MutationObserver(() => {
    const [focused, ...around] = path;
    if (!focused || isUsable(focused) || ![focused, document.body].includes(document.activeElement)) return;
    const refuges = [...around.filter((node) => node.matches('[tabindex="-1"]')), byId("transcript")];
    refuges.find(isUsable)?.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] });
}

/** The second click of a double click is not meant for a button that the first one brought there. A held Enter presses once. */
export function ignoreStrayClicks() {
  let first = null;
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (event.detail === 1) first = button;
    if (event.detail < 2 || !button || button === first) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
  });
}
