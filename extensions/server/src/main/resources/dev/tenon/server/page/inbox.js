// The runs that wait for a person, for approvers.
import * as api from "./api.js";
import { el, moment, visible } from "./dom.js";
import { startList } from "./list.js";
import { state } from "./state.js";

export function startInbox() {
  return startList("inbox", { title: "Waiting", isOffered: () => state.me?.approver, fetchPage: api.waiting, addressOf: (run) => run.id, contentOf });
}

function contentOf(run) {
  const hold = run.holds.find((each) => each.state === "waiting") ?? run.holds.at(-1);
  return [
    el("code", {}, hold?.tool),
    el("bdi", {}, run.input.slice(0, 200)),
    el("span", { class: "quiet" }, hold && moment(hold.since), run.requester ? ` · ${visible(run.requester)}` : null),
  ];
}
