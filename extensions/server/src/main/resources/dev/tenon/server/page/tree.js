// A run's steps as a tree of spans. A span is an agent, a call or a note. Nothing here touches the page.

const KINDS = { WORKFLOW: "run", FUNCTION: "agent", LLM: "model", TOOL: "tool" };
// A plan's step has a path like plan-1/E2, and its item one like plan-1/E2/0. A further try ends in -1 or /again.
const OF_A_PLAN = /^(.*\/(E\d+))(?:\/(\d+))?(?:-\d+)?(?:\/again(?:-\d+)?)?$/;
const SETTLED = ["done", "failed", "denied"];

/** What each state of a span is called. */
export const WORDS = {
  held: "waits for a person",
  unknown: "effect unknown",
  running: "running",
  ready: "decided",
  failed: "failed",
  denied: "denied",
  stopped: "stopped",
  unfinished: "not finished",
  idle: "not called",
  done: "done",
  skipped: "skipped",
  waiting: "waiting",
};

export class StepTree {
  root = { kind: "run", children: [], depth: -1 };
  /** All but the root, each after its parent. */
  spans = [];
  plans = [];
  #byId = new Map();
  #byKey = new Map();
  #callsOfSteps = new Map();

  add({ parent, payload }) {
    const { metadata, data, event_timestamp: time } = payload;
    const above = this.#byId.get(parent) ?? this.root;
    if (metadata.progress) {
      above.progress = { ...metadata.progress, text: data.output };
      return;
    }
    const span = this.#spanOf(payload, above);
    this.#byId.set(payload.UUID, span);
    // A step that is taken again, as after an approval, is one span with its last attempt.
    if (payload.event_type.endsWith("_END")) {
      Object.assign(span, {
        start: payload.span_event_timestamp ?? time,
        end: time,
        output: data.output,
        tokens: payload.usage_info?.token_usage ?? metadata.token_usage,
      });
    } else {
      Object.assign(span, { start: time, end: undefined, input: data.input, output: undefined, tokens: undefined });
    }
    Object.assign(span, { name: payload.name, metadata, progress: undefined });
    if (metadata.plan) this.#addPlan(span);
    if (metadata.skipped) above.plan?.skips.set(metadata.skipped.step, metadata.skipped);
  }

  /** The calls of a plan's step by the index of their item, which is null for a step that has no list. */
  callsOf(plan, id) {
    return this.#callsOfSteps.get(`${plan.path}/${id}`) ?? new Map();
  }

  /** Gives each span its state, and the hold that it has had. The run is null until the server has told of it. */
  judge(run) {
    const status = run?.status ?? "running";
    const holds = new Map(run?.holds?.map((hold) => [hold.path, hold]));
    this.root.state = { running: "running", waiting: "held" }[status] ?? "done";
    for (const span of this.spans.toReversed()) {
      span.hold = holds.get(span.path);
      span.state = span.kind === "note" ? "done" : stateOf(span, status, this.root);
    }
  }

  #spanOf({ event_type: type, metadata: { path, note }, UUID }, parent) {
    const kind = KINDS[type.split("_")[0]] ?? "note";
    if (kind === "run") return this.root;
    const key = kind === "note" ? `${path} ${note ?? UUID}` : path;
    if (!this.#byKey.has(key)) {
      const span = { key, kind, path, parent, children: [], depth: parent.depth + 1 };
      this.#byKey.set(key, span);
      this.spans.push(span);
      parent.children.push(span);
      if (kind !== "note") this.#placeInPlan(span);
    }
    return this.#byKey.get(key);
  }

  #placeInPlan(call) {
    const [, step, id, index] = OF_A_PLAN.exec(call.path) ?? [];
    if (!step) return;
    call.stepOfPlan = index ? `${id}[${index}]` : id;
    if (!this.#callsOfSteps.has(step)) this.#callsOfSteps.set(step, new Map());
    this.#callsOfSteps.get(step).set(index ? Number(index) : null, call);
  }

  #addPlan(note) {
    note.parent.plan = { ...note.metadata.plan, note, owner: note.parent, skips: new Map() };
    this.plans.push(note.parent.plan);
  }
}

function stateOf(span, status, root) {
  const { ending, effect } = span.metadata;
  // To go on without a call that was cut short does not undo it.
  if (span.hold?.reason === "effect_unknown" && span.hold.state === "denied") return "unknown";
  if (SETTLED.includes(ending)) return ending;
  if (span.hold && Date.parse(span.hold.since) >= Math.floor(span.start * 1000)) return stateOfHold(span.hold);
  // What began before the run's last attempt, and has no end, was lost in a crash.
  if (!ending && status === "running" && !(span.start < root.start)) return "running";
  if (ending && ending !== "paused") return ending;
  if (span.children.some((child) => child.state === "held" || child.hold?.state === "waiting")) return "held";
  if (!ending) return effect ? "unknown" : "unfinished";
  if (span.children.some((child) => child.kind !== "note")) return status === "failed" ? "stopped" : "ready";
  // A call's end comes before the news of its hold.
  return status === "running" ? "held" : "idle";
}

function stateOfHold({ state, reason }) {
  if (state === "denied" || state === "expired") return "denied";
  if (state !== "waiting" && state !== "dropped") return "ready";
  if (reason === "effect_unknown") return "unknown";
  return state === "waiting" ? "held" : "idle";
}
