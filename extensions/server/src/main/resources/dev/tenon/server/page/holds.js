// A call that waits for a person or once did, with its exact arguments.
import { el, moment, visible } from "./dom.js";

const HEADINGS = {
  approval: { waiting: "Needs approval", approved: "Approved", denied: "Denied", expired: "Expired", dropped: "Never decided" },
  effect_unknown: { waiting: "Effect unknown", approved: "Run again", denied: "Skipped", confirmed: "Confirmed", dropped: "Never decided" },
  question: { waiting: "Question", answered: "Answered", denied: "Declined", expired: "Expired", dropped: "Never answered" },
};
const COLOURS = { waiting: "held", approved: "done", answered: "done", confirmed: "done", denied: "failed", expired: "failed" };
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
    el("pre", { class: "call", dir: "ltr" }, el("strong", {}, hold.tool), hold.question ? ` asks: ${visible(hold.question)}` : hold.display.slice(hold.tool.length)),
    hold.edited_arguments ? el("pre", { class: "call", dir: "ltr" }, el("strong", {}, "Changed to "), visible(hold.edited_arguments)) : null,
    hold.answer ? el("pre", { class: "call", dir: "auto" }, visible(hold.answer)) : null,
    hold.why ? el("p", { class: "why" }, hold.why) : null,
    doubt && el("p", { class: "quiet" }, "This call began and has no result. Check whether it had its effect before you choose."),
    waits && desk && (hold.question ? answerForm : decisionForm)(hold, desk));
}

function historyOf(hold) {
  if (hold.decided_by) return `by ${visible(hold.decided_by)} · ${moment(hold.decided_at)}`;
  return `asked ${moment(hold.since)}${hold.expires ? ` · open until ${moment(hold.expires)}` : ""}`;
}

// Every field is sent as text, which the server reads by the schema.
function answerForm(hold, desk) {
  const fields = Object.entries(hold.schema ? (hold.schema.properties ?? {}) : { answer: { title: "Your answer" } }).map(([name, field]) => {
    const choices = field.enum ?? field.oneOf?.map((one) => one.const);
    const hint = `${field.title ?? name}${hold.schema ? ` (${choices?.join(", ") ?? field.format ?? field.type ?? "text"})` : ""}`;
    return el("input", { name, dir: "auto", "aria-label": hint, placeholder: hint, title: field.description });
  });
  const filled = () => Object.fromEntries(fields.filter((field) => field.value).map((field) => [field.name, field.value]));
  const button = (words, style, reply) => {
    const made = el("button", { type: "button", class: style, "data-verb": words.toLowerCase() }, words);
    made.addEventListener("click", () => desk.decide("answer", { hold: hold.id, ...reply() }));
    return made;
  };
  return el("div", { class: "decide" }, ...fields,
    button("Answer", null, () => ({ answer: hold.schema ? filled() : fields[0].value })),
    button("Decline", "plain", () => ({ action: "decline" })));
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

export class HoldCard {
  element = el("div");
  #desk;
  #drawn;

  constructor(desk) {
    this.#desk = desk && { ...desk.approver(), decide: (verb, body) => desk.decide(verb, JSON.stringify(body)) };
  }

  update(hold) {
    if (this.#drawn === `${hold.id} ${hold.state}`) return;
    this.#drawn = `${hold.id} ${hold.state}`;
    this.element.replaceChildren(holdCard(hold, this.#desk));
  }
}
