// The controls with which a person decides on a waiting call, or answers its question.
import { button, el, visible } from "./dom.js";
import { writeExact } from "./exact.js";
import { onEdit } from "./fields.js";
import { SchemaForm } from "./form.js";

const MILLIS_AT_REST = 1000;
const CHOICES = {
  approval: { approve: "Approve", deny: "Deny" },
  effect_unknown: { confirm: "It happened", run_again: "Run again", deny: "Go on without it" },
  question: { answer: "Answer", decline: "Decline" },
};
const REFUSALS = {
  token: "Only an approver can decide on this.",
  login: "Only an approver can decide on this, and you are not signed in as one.",
  none: "Nobody can decide on this here, since this server has no approvers.",
};

export class Decision {
  #hold;
  #desk;
  #card;
  #form = null; // of a question, or of the arguments while they are edited
  #buttons = {};
  #waking;
  #busy = el("p", { class: "quiet sending" });
  #by = el("input", { name: "by", required: "", maxlength: 200, pattern: ".*\\S.*", "aria-label": "Your name", placeholder: "Your name" });
  #words;
  #controls = el("fieldset", { class: "decide" });
  #refusal = el("span");
  #offer = button("Give the approvers' token", "token", () => this.#desk.askForApproverToken());
  #barred = el("p", { class: "refusal" }, this.#refusal, this.#offer);
  #status = el("p", { class: "quiet sending", role: "status" });
  #trouble = el("p", { class: "error trouble", role: "alert" });

  /** The `card` has the arguments that were `asked` for, if they can be edited, `preview(edited)` and `keepFocus()`. */
  constructor(hold, desk, card) {
    this.#hold = hold;
    this.#desk = desk;
    this.#card = card;
    for (const [verb, words] of Object.entries(CHOICES[hold.reason])) {
      const style = verb === "approve" || verb === "answer" ? null : "plain";
      this.#buttons[verb] = button(words, verb, () => this.#buttons[verb].ariaDisabled || this.#choose(verb), style);
    }
    if (hold.reason === "approval" && card.asked) this.#buttons.edit = button("Edit", "edit", () => this.#toggleEditing());
    if (hold.schema) this.#form = new SchemaForm(hold.schema);
    const isQuestion = hold.reason === "question";
    const hint = { approval: "If you deny it, why?", effect_unknown: "Its result, or why you go on without it", question: "Your answer" }[hold.reason];
    this.#words = el("textarea", { name: isQuestion ? "answer" : "note", rows: 1, dir: "auto", "aria-label": hint, placeholder: hint });
    this.#controls.append(
      this.#form?.element ?? el("div", { class: "signed" }, !isQuestion && this.#by, this.#words),
      el("div", { class: "buttons" }, ...Object.values(this.#buttons)));
    this.element = el("div", {}, this.#controls, this.#barred, this.#busy, this.#status, this.#trouble);
    this.rest();
  }

  /** Follows who the person is, which a token can change. */
  refresh(hold) {
    this.#hold = hold;
    const { may, name, nameIsFixed, how = "token" } = this.#desk.approver();
    const isBarred = !may && this.#hold.reason !== "question";
    if (isBarred !== this.#controls.hidden) this.#card.keepFocus();
    this.#controls.hidden = isBarred;
    this.#barred.hidden = !isBarred;
    this.#refusal.textContent = REFUSALS[how];
    this.#offer.hidden = how !== "token";
    // A default gives way to what was typed.
    this.#by.defaultValue = name ?? "";
    if (nameIsFixed || this.#by.disabled) this.#by.value = this.#by.defaultValue;
    this.#by.disabled = Boolean(nameIsFixed);
  }

  /**
   * Decides nothing for a moment: a click on a card that has just come or moved was meant for what was there before.
   * While the run `isAtWork` the server takes no decision, so the rest lasts until the next call of this.
   */
  rest(isAtWork = false) {
    const mark = (disabled) => Object.keys(CHOICES[this.#hold.reason]).forEach((verb) => (this.#buttons[verb].ariaDisabled = disabled));
    mark("true");
    this.#busy.textContent = isAtWork ? "The run is at work. You can decide when it waits again." : "";
    clearTimeout(this.#waking);
    if (!isAtWork) this.#waking = setTimeout(() => mark(null), MILLIS_AT_REST);
  }

  #toggleEditing() {
    this.#form?.element.remove();
    this.#form = this.#form ? null : new SchemaForm(this.#hold.parameters ?? {}, { value: this.#card.asked });
    this.#buttons.edit.textContent = this.#form ? "Discard changes" : "Edit";
    this.#trouble.replaceChildren();
    if (this.#form) {
      this.#controls.prepend(this.#form.element);
      onEdit(this.#form.element, () => this.#preview(this.#form.peek()));
      this.#form.focus();
    }
    this.#preview(this.#card.asked);
  }

  /** Gives whether the arguments are changed. While a field cannot be read, the last that could be stay on show. */
  #preview(edited) {
    const isChanged = writeExact(edited) !== writeExact(this.#card.asked);
    this.#buttons.approve.textContent = isChanged ? "Approve with changes" : "Approve";
    if (edited) this.#card.preview(isChanged ? edited : undefined);
    return isChanged;
  }

  #choose(verb) {
    this.#trouble.replaceChildren();
    const filled = (verb === "approve" || verb === "answer") && this.#form ? this.#form.read() : null;
    if (filled === undefined) return void this.#trouble.append("Correct the marked fields.");
    this.#words.required = verb === "confirm" || (verb === "answer" && !filled);
    const by = this.#hold.reason === "question" ? undefined : this.#by.value;
    if ((by !== undefined && !this.#by.reportValidity()) || !this.#words.reportValidity()) return;
    // Arguments and answers go as text, which nothing on the way can round.
    const details = {
      approve: () => filled && this.#preview(filled) && { arguments: writeExact(filled) },
      deny: () => ({ reason: this.#words.value }),
      confirm: () => ({ result: this.#words.value }),
      answer: () => ({ answer: filled ? writeExact(filled) : this.#words.value }),
      decline: () => ({ action: "decline" }),
    }[verb]?.();
    this.#send(verb, { hold: this.#hold.id, by, ...details });
  }

  // After a success the controls stay off, until the card is told that its hold is decided.
  // After a failure the focus stays on the card, since a late key must not decide.
  async #send(verb, body) {
    this.#card.keepFocus();
    this.#controls.disabled = true;
    this.#status.textContent = "Sending…";
    try {
      await this.#desk.decide(verb === "decline" ? "answer" : verb, JSON.stringify(body));
      this.#status.textContent = "Sent.";
    } catch (error) {
      this.#controls.disabled = false;
      this.#status.replaceChildren();
      const told = document.createTextNode(visible(this.#form?.explain(error) ?? error.message));
      this.#trouble.replaceChildren(told);
      error.later?.then((found) => (told.data = found));
    }
  }
}
