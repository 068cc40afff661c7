// The list of one's own conversations.
import { chatAddress } from "./address.js";
import * as api from "./api.js";
import { el, moment } from "./dom.js";
import { startList } from "./list.js";

const COLOURS = { running: "running", waiting: "held", answered: "done", failed: "failed" };

export function startConversations() {
  return startList("chats", { title: "Chats", isOffered: () => true, fetchPage: api.chats, addressOf: (chat) => chatAddress(chat.id), contentOf });
}

function contentOf({ title, status, updated, effects }) {
  return [
    el("bdi", {}, title || "Untitled"),
    el("span", { class: "quiet" }, el("span", { class: "status", "data-state": COLOURS[status] ?? "idle" }, status), ` · ${moment(updated)}`),
    effects.length > 0 && el("span", { class: "quiet" }, `Called ${[...new Set(effects)].join(", ")}`),
  ];
}
