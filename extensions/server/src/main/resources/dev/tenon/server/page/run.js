// One run: its answer, plans and timeline, drawn from the steps of /v1/workflow/full.
import { count, duration, el, visible } from "./dom.js";
import { holdCard } from "./holds.js";
import { PlanView } from "./plan.js";
import { Timeline } from "./timeline.js";

export class RunView {
  #spans = new Map(); // by id: a start and its end, or a note
  #calls = new Map(); // the tool calls among them, by path
  #plans = [];
  #timeline = new Timeline();
  #title = el("h2", {}, "Working");
  #totals = el("span", { class: "quiet totals" });
  #answer = el("p", { class: "answer", dir: "auto" });
  #outcome = el("section", { class: "card outcome", "data-state": "running", "aria-live": "polite" });
  #latest = { time: 0, seenAt: 0 };
  #over = false;
  #saved = false;

  constructor() {
    this.#outcome.append(el("div", { class: "heading" }, this.#title, this.#totals), this.#answer);
    this.element = el("div", { class: "run" }, this.#outcome, this.#timeline.element);
  }

  /** A view of a saved run. With a desk, its waiting calls can be decided. */
  static of(run, desk) {
    const view = new RunView();
    run.steps.forEach((step) => view.#take(step));
    view.#saved = true;
    view.#widenAgents();
    const open = run.holds.filter((hold) => hold.state === "waiting");
    open.forEach((hold) => view.#hold(hold.path));
    view.#outcome.before(el("div", { class: "heading request" },
      el("p", { class: "asked", dir: "auto" }, run.input),
      run.requester ? el("span", { class: "quiet from" }, `from ${visible(run.requester)}`) : null));
    view.#outcome.after(...run.holds.map((hold) => holdCard(hold, desk)));
    if (run.status === "answered") {
      view.addAnswer(run.value);
      view.finish();
    } else if (open.length > 0) {
      view.#end("held", "Waiting for a person");
    } else {
      const tools = [...new Set(run.effects?.map((call) => call.tool))].join(", ");
      view.fail(`${run.message ?? "The run has not finished."}${tools && ` It had already called ${tools}.`}`);
      if (desk) view.#outcome.append(desk.resumeButton());
    }
    return view;
  }

  addStep(step) {
    this.#take(step);
    this.#drawPlans();
  }

  #take({ parent, payload }) {
    if (payload.metadata.progress) {
      this.#timeline.show(Object.assign(this.#spans.get(parent), { progress: payload.data.output }));
      return;
    }
    const span = this.#spans.get(payload.UUID) ?? this.#begin(parent, payload);
    if (payload.event_type.endsWith("_END")) {
      span.end = payload.event_timestamp;
      span.output = payload.metadata.route ? routeText(payload.metadata.route) : payload.data.output;
      span.tokens = payload.usage_info?.token_usage ?? payload.metadata.token_usage;
      span.state = payload.metadata.failed ? "failed" : "done";
    }
    if (payload.metadata.plan) {
      this.#addPlan(payload.metadata.plan, parent);
    } else if (span.kind === "note" && span.name === "skipped") {
      this.#plans.findLast((plan) => plan.owner === parent)?.view.skip(span.output);
    }
    this.#latest = { time: Math.max(payload.event_timestamp, this.#latest.time), seenAt: performance.now() };
    if (span.kind !== "run" && !payload.metadata.plan) this.#timeline.show(span);
  }

  addAnswer(piece) {
    this.#dropRemark();
    this.#answer.append(piece);
  }

  /** The text so far was not the answer. It stays, dimmed, until there is other text. */
  endRemark() {
    this.#answer.classList.add("quiet");
  }

  #dropRemark() {
    if (this.#answer.classList.contains("quiet")) this.#answer.replaceChildren();
    this.#answer.classList.remove("quiet");
  }

  /** Moves the bars of the calls under way. The server's clock may differ from this one. */
  tick() {
    this.#drawTimes(this.#latest.time + (performance.now() - this.#latest.seenAt) / 1000);
  }

  finish() {
    this.#dropRemark();
    this.#end("done", "Answer");
  }

  /** What was streamed before a failure is no answer, so it goes. */
  fail(reason) {
    this.#dropRemark();
    this.#answer.textContent = reason;
    this.#end("failed", "No answer");
  }

  #begin(parent, payload) {
    const kinds = { WORKFLOW: "run", FUNCTION: "agent", LLM: "model", TOOL: "tool" };
    const kind = kinds[payload.event_type.split("_")[0]] ?? "note";
    const span = {
      kind,
      parent: this.#spans.get(parent),
      name: payload.name,
      path: payload.metadata.path,
      depth: (this.#spans.get(parent)?.depth ?? -2) + 1,
      input: kind === "tool" ? visible(payload.data.input) : payload.data.input,
      start: payload.span_event_timestamp ?? payload.event_timestamp,
      state: "running",
    };
    this.#spans.set(payload.UUID, span);
    if (kind === "tool") this.#calls.set(span.path, span);
    if (kind === "tool" || kind === "model") this.#plans.forEach((plan) => plan.view.add(span));
    return span;
  }

  /** A resumed agent has the start of its last attempt, which is later than its first steps. */
  #widenAgents() {
    for (const span of [...this.#spans.values()].reverse()) {
      if (span.parent) span.parent.start = Math.min(span.parent.start, span.start);
    }
  }

  /** A held call, and the agents above it, have not failed. */
  #hold(path) {
    for (let span = this.#calls.get(path); span?.parent; span = span.parent) {
      Object.assign(span, { state: "held", output: undefined, end: span.end ?? span.start });
      this.#timeline.show(span);
    }
  }

  #addPlan(plan, owner) {
    const view = new PlanView(plan, (span) => this.#timeline.reveal(span));
    this.#plans.filter((earlier) => earlier.owner === owner).forEach((earlier) => (earlier.replaced = true));
    this.#calls.forEach((startedEarly) => view.add(startedEarly));
    this.#plans.push({ view, owner, replaced: false });
    this.#timeline.element.before(view.element);
  }

  #end(state, title) {
    this.#over = state !== "held";
    this.#outcome.dataset.state = state;
    this.#title.textContent = title;
    for (const span of this.#spans.values()) {
      if (span.state !== "running") continue;
      Object.assign(span, { state: "stopped", end: this.#saved ? undefined : this.#latest.time });
      if (span.kind !== "run") this.#timeline.show(span);
    }
    this.#drawPlans();
    this.#drawTimes(this.#latest.time);
  }

  #drawPlans() {
    this.#plans.forEach((plan) => plan.view.light(this.#over || plan.replaced));
  }

  #drawTimes(now) {
    const spans = [...this.#spans.values()];
    if (spans.length === 0) return;
    const models = spans.filter((span) => span.kind === "model");
    const tokens = models.reduce((sum, span) => sum + (span.tokens?.total_tokens ?? 0), 0);
    const clock = this.#saved ? workingClock(spans) : (time) => time - spans[0].start;
    this.#timeline.scale(clock, now);
    this.#totals.textContent = [
      duration(clock(now)),
      count(models.length, "model call"),
      count(this.#calls.size, "tool call"),
      count(tokens, "token"),
      ...costOf(models),
    ].join(" · ");
  }
}

/** A clock that stands still between calls, since a wait of days would leave no room for their bars. */
function workingClock(spans) {
  const parents = new Set(spans.map((span) => span.parent));
  const busy = [];
  for (const { start, end = start } of spans.filter((span) => !parents.has(span)).sort((a, b) => a.start - b.start)) {
    const last = busy.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else busy.push({ start, end });
  }
  return (time) => busy.reduce((sum, { start, end }) => sum + Math.max(0, Math.min(time, end) - start), 0);
}

function routeText({ branch, decider, scores }) {
  const listed = scores.map((score) => `${score.branch} ${score.value.toFixed(2)}`).join(", ");
  return (branch || "no branch") + (listed && ` (by ${decider}: ${listed})`);
}

/** The cost so far, unless that of a call is not known. A call that failed before any token has none. */
function costOf(models) {
  const used = models.filter((span) => span.tokens && (span.tokens.total_tokens > 0 || span.state !== "failed"));
  if (used.length === 0 || used.some((span) => span.tokens.cost === undefined)) return [];
  const cost = used.reduce((sum, span) => sum + span.tokens.cost, 0);
  return [`cost ${cost.toLocaleString("en", { maximumSignificantDigits: 4 })}`];
}
