// A call that waits for a person or once did. Its card is updated in place, so what was typed and the focus stay.
import { argumentList, marked } from "./call.js";
import { Decision } from "./decide.js";
import { el, moment, visible } from "./dom.js";
import { parseExact, writeExact } from "./exact.js";

const HEADINGS = {
  approval: { waiting: "Needs approval", approved: "Approved", denied: "Denied", expired: "Expired", dropped: "Never decided" },
  effect_unknown: { waiting: "Effect unknown", approved: "Run again", denied: "Not run again", confirmed: "Confirmed", expired: "Expired", dropped: "Never decided" },
  question: { waiting: "Question", answered: "Answered", denied: "Declined", expired: "Expired", dropped: "Never answered" },
};
const DOUBTS = { waiting: "Check whether it had its effect before you choose.", denied: "It may have had its effect." };
const COLOURS = { waiting: "held", approved: "done", answered: "done", confirmed: "done", denied: "failed", expired: "failed" };

export class HoldCard {
  #desk;
  #title = el("h2");
  #when = el("span", { class: "quiet when" });
  #subject = el("div", { class: "subject" });
  #decision = null;
  #drawn;
  element = el("section", { class: "card hold", tabindex: -1 }, el("div", { class: "heading" }, this.#title, this.#when), this.#subject);

  /** With no desk, nothing can be decided. */
  constructor(desk) {
    this.#desk = desk;
  }

  update(hold) {
    const gist = JSON.stringify([hold.id, hold.state, hold.tool, hold.arguments, hold.question, hold.edited_arguments]);
    if (gist !== this.#drawn) this.#draw(hold);
    this.#drawn = gist;
    this.#decision?.refresh(hold);
  }

  rest(isAtWork) {
    this.#decision?.rest(isAtWork);
  }

  #draw(hold) {
    const heading = headingOf(hold);
    Object.assign(this.element.dataset, { state: COLOURS[hold.state] ?? "idle", hold: hold.state });
    this.element.ariaLabel = `${heading}: ${hold.tool}`;
    this.#title.textContent = heading;
    this.#when.textContent = historyOf(hold);
    this.#keepFocus();
    this.#describe(hold, hold.edited_arguments);
    this.#decision?.element.remove();
    this.#decision = null;
    if (hold.state !== "waiting" || !this.#desk) return;
    this.#decision = new Decision(hold, this.#desk, {
      asked: objectIn(hold.arguments),
      preview: (edited) => this.#describe(hold, edited && writeExact(edited)),
      keepFocus: () => this.#keepFocus(),
    });
    this.element.append(this.#decision.element);
  }

  #describe(hold, edited) {
    const isOpen = this.#subject.querySelector("details")?.open;
    const doubt = hold.reason === "effect_unknown" && DOUBTS[hold.state];
    this.#subject.replaceChildren(...[
      ...(hold.reason === "question" ? questionOf(hold) : callOf(hold, edited, isOpen)),
      hold.why && el("p", { class: "why" }, visible(hold.why)),
      doubt && el("p", { class: "doubt" }, `This call began and has no result. ${doubt}`),
    ].filter(Boolean));
  }

  // The focus would fall to the page's body if its control were switched off or removed.
  #keepFocus() {
    if (this.element.contains(document.activeElement)) this.element.focus({ preventScroll: true });
  }
}

function headingOf({ reason, state, edited_arguments }) {
  return HEADINGS[reason][state] + (state === "approved" && edited_arguments ? " with changes" : "");
}

export function verdictOn(hold) {
  return headingOf(hold).toLowerCase();
}

// Arguments that are not one plain object, such as those that give a name twice, are shown only as written.
function callOf(hold, edited, isOpen) {
  const asked = objectIn(hold.arguments);
  const now = edited ? objectIn(edited) : asked;
  const written = [
    el("pre", { class: "call", dir: "ltr" }, el("strong", {}, visible(hold.tool)), " ", marked(hold.arguments)),
    edited && el("pre", { class: "call", dir: "ltr" }, el("strong", {}, "Changed to "), marked(edited)),
  ].filter(Boolean);
  if (!asked || !now) return written;
  return [
    el("p", { class: "callee" }, marked(hold.tool)),
    argumentList(asked, now, hold.influences),
    el("details", { open: isOpen && "" }, el("summary", { class: "quiet" }, "As JSON"), ...written),
  ];
}

function questionOf(hold) {
  const filled = hold.schema && hold.answer && objectIn(hold.answer);
  return [
    el("p", { class: "quiet" }, el("code", {}, visible(hold.tool)), " asks:"),
    el("p", { class: "question", dir: "auto" }, visible(hold.question)),
    filled ? argumentList(filled) : hold.answer && el("pre", { class: "call", dir: "auto" }, visible(hold.answer)),
  ];
}

function objectIn(json) {
  const value = parseExact(json);
  return value instanceof Map ? value : undefined;
}

function historyOf(hold) {
  if (hold.decided_by) return `by ${visible(hold.decided_by)} · ${moment(hold.decided_at)}`;
  return `asked ${moment(hold.since)}${hold.expires ? ` · open until ${moment(hold.expires)}` : ""}`;
}
