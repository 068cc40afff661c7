// A run's steps: a line of totals that opens to the timeline, and a graph for each plan.
import { measure } from "./clock.js";
import { arrange, count, duration, el, visible, write } from "./dom.js";
import { PlanView } from "./plan.js";
import { Timeline } from "./timeline.js";
import { StepTree } from "./tree.js";

const MILLIS_TO_GATHER = 40;
const MILLIS_TO_REPLAY = 300;
const MOST_OPEN_PLANS = 4;
const MOST_NOTICES = 8;
const GUARDRAILS = { rewritten: "rewrote", sent_back: "sent back", blocked: "blocked" };

export class StepsView {
  #tree = new StepTree();
  #run = null;
  #hasSteps = false;
  #timeline;
  #plans = new Map();
  #timer = null;
  #serverAhead = -Infinity; // the server's clock less this one
  #followsRun; // whether it opens and closes by itself, as it does until someone uses it
  #action = el("span", { class: "action" });
  #totals = el("span", { class: "quiet totals" });
  #notices = el("span", { class: "notices" });
  #summary = el("summary", { class: "show-steps" }, this.#action, this.#totals, this.#notices);
  #account = el("details", { class: "account" }, this.#summary);
  element = el("div", { class: "steps" }, this.#account);

  /** With `whole`, all texts are at hand, and the timeline is open. `showSteps` is called for steps that have not come. */
  constructor({ loadText, loadMedia, showSteps, whole = false } = {}) {
    this.#timeline = new Timeline({ loadText, loadMedia, whole });
    this.#account.append(this.#timeline.element);
    this.#account.open = whole;
    this.#followsRun = !whole;
    this.#account.addEventListener("click", () => (this.#followsRun = false));
    this.#account.addEventListener("toggle", () => this.#drawAction());
    this.#summary.addEventListener("click", () => this.#hasSteps || this.#account.open || showSteps?.());
    this.#drawAction();
  }

  addStep(step) {
    this.#hasSteps = true;
    this.#tree.add(step);
    this.#setClock(step.payload.event_timestamp);
    this.#drawIn(MILLIS_TO_GATHER);
  }

  /** Drops the steps. Those that come again take over their rows, which stay as they were left. */
  reset() {
    this.#hasSteps = true;
    this.#tree = new StepTree();
    this.#drawIn(MILLIS_TO_REPLAY);
  }

  update(run, now) {
    this.#run = run;
    if (now !== undefined) this.#setClock(now);
    this.#draw();
  }

  /** Moves the times of the calls under way. */
  tick() {
    if (this.#tree.root.state === "running") this.#drawIn(0);
  }

  #setClock(serverTime) {
    this.#serverAhead = Math.max(this.#serverAhead, serverTime - performance.now() / 1000);
  }

  #drawIn(millis) {
    this.#timer ??= setTimeout(() => this.#draw(), millis);
  }

  #draw() {
    clearTimeout(this.#timer);
    this.#timer = null;
    const tree = this.#tree;
    tree.judge(this.#run);
    measure(tree, this.#serverAhead + performance.now() / 1000);
    if (this.#followsRun && tree.root.state !== "held" && !this.#timeline.element.contains(document.activeElement)) {
      this.#account.open = tree.root.state === "running";
    }
    this.#drawAction();
    write(this.#totals, totalsOf(tree, this.#run).join(" · "));
    this.#drawNotices(noticesOf(tree));
    this.#timeline.draw(tree, this.#hasSteps);
    const plans = tree.plans.filter((plan) => plan.steps.length > 0).map((plan) => this.#drawPlan(plan));
    arrange(this.element, [this.#account, ...plans]);
  }

  #drawAction() {
    write(this.#action, this.#account.open ? "Hide steps" : "Show steps");
  }

  #drawNotices(notices) {
    if (this.#notices.textContent === notices.map(({ text }) => text).join("")) return;
    this.#notices.replaceChildren(...notices.map(({ text, name }) => el("bdi", { class: "notice", "data-note": name }, text)));
  }

  #drawPlan(plan) {
    if (!this.#plans.has(plan.note.key)) {
      const view = new PlanView(plan, (key) => this.#reveal(key));
      view.element.open = this.#plans.size < MOST_OPEN_PLANS;
      this.#plans.set(plan.note.key, view);
    }
    const view = this.#plans.get(plan.note.key);
    view.draw(plan, this.#tree);
    return view.element;
  }

  #reveal(key) {
    this.#followsRun = false;
    this.#account.open = true;
    this.#timeline.reveal(key);
  }
}

function totalsOf({ root, spans }, run) {
  const calls = (kind) => spans.filter((span) => span.kind === kind);
  const models = calls("model");
  // The run's own figures also have what tools spent, and attempts that were made again.
  const usage = root.tokens ?? (root.start === undefined ? run?.usage : sumOf(models));
  const steps = [duration(root.worked), count(models.length, "model call"), count(calls("tool").length, "tool call")];
  return [
    ...(root.start === undefined ? [] : steps),
    usage && count(usage.total_tokens, "token"),
    usage?.cost !== undefined && `cost ${usage.cost.toLocaleString("en", { maximumSignificantDigits: 4 })}`,
  ].filter(Boolean);
}

/** It has no cost if that of a call is not known. A call that ended before any token has none. */
function sumOf(models) {
  const used = models.filter((span) => span.tokens && (span.tokens.total_tokens > 0 || span.state === "done"));
  const sum = (field) => used.reduce((total, span) => total + span.tokens[field], 0);
  const isPriced = used.length > 0 && used.every((span) => span.tokens.cost !== undefined);
  return { total_tokens: sum("total_tokens"), cost: isPriced ? sum("cost") : undefined };
}

/** What should be seen even while the timeline is closed. */
function noticesOf({ spans }) {
  const notices = new Map();
  for (const note of spans) {
    const text = note.kind === "note" && noticeOf(note);
    if (text) notices.set(text, { name: note.name, times: (notices.get(text)?.times ?? 0) + 1 });
  }
  const all = [...notices].map(([text, { name, times }]) => ({ name, text: times > 1 ? `${text} ×${times}` : text }));
  return all.length > MOST_NOTICES ? [...all.slice(0, MOST_NOTICES), { text: `and ${all.length - MOST_NOTICES} more` }] : all;
}

function noticeOf({ name, output, metadata, parent }) {
  if (name === "handoff") return `${parent.name} handed off to ${metadata.handoff}`;
  if (name === "cut") return "Text was cut to fit the model's context";
  return GUARDRAILS[name] && `A guardrail ${GUARDRAILS[name]} ${metadata.withheld ? "a text" : visible(output.split(": ")[0])}`;
}
