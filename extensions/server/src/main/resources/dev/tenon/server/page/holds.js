// A call that waits for a person or once did, with its exact arguments.
import { el, moment, visible } from "./dom.js";

const HEADINGS = {
  approval: { waiting: "Needs approval", approved: "Approved", denied: "Denied", expired: "Expired", dropped: "Never decided" },
  effect_unknown: { waiting: "Effect unknown", approved: "Run again", denied: "Skipped", confirmed: "Confirmed", dropped: "Never decided" },
};
const COLOURS = { waiting: "held", approved: "done", confirmed: "done", denied: "failed", expired: "failed" };
const CHOICES = {
  approval: { approve: "Approve", deny: "Deny" },
  effect_unknown: { confirm: "It happened", run_again: "Run again", deny: "Deny" },
};

export function holdCard(hold, desk) {
  const waits = hold.state === "waiting";
  const doubt = waits && hold.reason === "effect_unknown";
  return el("section", { class: "card hold", "data-state": COLOURS[hold.state] ?? "idle", "data-hold": hold.state },
    el("div", { class: "heading" },
      el("h2", {}, HEADINGS[hold.reason][hold.state]),
      el("span", { class: "quiet when" }, historyOf(hold))),
    el("pre", { class: "call", dir: "ltr" }, el("strong", {}, hold.tool), hold.display.slice(hold.tool.length)),
    hold.why ? el("p", { class: "why" }, hold.why) : null,
    doubt && el("p", { class: "quiet" }, "This call began and has no result. Check whether it had its effect before you choose."),
    waits && desk && decisionForm(hold, desk));
}

function historyOf(hold) {
  if (hold.decided_by) return `by ${visible(hold.decided_by)} · ${moment(hold.decided_at)}`;
  return `asked ${moment(hold.since)}${hold.expires ? ` · open until ${moment(hold.expires)}` : ""}`;
}

// Not a form element, so that Enter in a field decides nothing.
function decisionForm(hold, desk) {
  const hint = hold.reason === "approval" ? "If you deny it, why?" : "Its result, or why you deny it";
  const by = el("input", { name: "by", required: "", maxlength: 200, "aria-label": "Your name", placeholder: "Your name" });
  const note = el("input", { name: "note", "aria-label": hint, placeholder: hint });
  by.value = desk.name;
  by.disabled = desk.nameIsFixed;
  const buttons = Object.entries(CHOICES[hold.reason]).map(([verb, words]) => {
    const button = el("button", { type: "button", class: verb !== "approve" && "plain", "data-verb": verb }, words);
    button.addEventListener("click", () => {
      note.required = verb === "confirm";
      if (!by.reportValidity() || !note.reportValidity()) return;
      const more = { deny: { reason: note.value }, confirm: { result: note.value } }[verb];
      desk.decide(verb, { hold: hold.id, by: by.value, ...more });
    });
    return button;
  });
  return el("div", { class: "decide" }, by, note, ...buttons);
}
