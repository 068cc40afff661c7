// The runs that wait for a person.
import { el, moment } from "./dom.js";

export function inbox({ runs, next_offset: more }, onPick) {
  const total = el("span", { class: "quiet" }, `${runs.length}${more ? " and more" : ""}`);
  return [el("div", { class: "heading" }, el("h2", {}, "Waiting"), total), ...runs.map((run) => entryOf(run, onPick))];
}

function entryOf(run, onPick) {
  const hold = run.holds.find((each) => each.state === "waiting") ?? run.holds.at(-1);
  const entry = el("button", { type: "button", class: "entry" },
    el("span", { class: "heading" }, el("code", {}, hold.tool), el("span", { class: "quiet" }, moment(hold.since))),
    el("bdi", { class: "quiet" }, run.input));
  entry.addEventListener("click", () => onPick(run.id));
  return entry;
}
