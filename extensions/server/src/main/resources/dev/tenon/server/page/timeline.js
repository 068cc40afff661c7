// A row for each model call, tool call, nested agent and note, below the one that it is part of.
import { workingClock } from "./clock.js";
import { Detail, outputOf } from "./detail.js";
import { arrange, duration, el, visible, write } from "./dom.js";
import { WORDS } from "./tree.js";

const MANY_ROWS = 40;
const LONGEST_GIST = 200;
const NOTES = { handoff: "hand-off", read_back: "read back", sent_back: "sent back" };

export class Timeline {
  #rows = new Map();
  #sources;
  #shown = 0;
  #list = el("div", { class: "rows", role: "list" });
  #empty = el("p", { class: "quiet" });
  element = el("div", { class: "timeline" }, this.#list, this.#empty);

  constructor(sources) {
    this.#sources = sources;
  }

  /** Brings the rows up to date with a tree that has been judged and measured. */
  draw({ root, spans }, hasSteps) {
    const list = this.#list;
    const isLive = root.state === "running";
    const grows = isLive && spans.length > this.#shown;
    const follows = grows && list.scrollHeight - list.scrollTop - list.clientHeight < 60 && !list.contains(document.activeElement);
    // While the run goes on the scale only doubles, so that few bars move at a time.
    const scale = Math.max(0.001, isLive ? 2 ** Math.ceil(Math.log2(Math.max(1, root.worked))) : root.worked);
    const clock = workingClock(root.periods);
    for (const span of spans) {
      if (!this.#rows.has(span.key)) this.#rows.set(span.key, new Row(span, this.#sources));
      this.#rows.get(span.key).draw(span, (time) => Math.round((1000 * clock(time)) / scale) / 10);
    }
    const below = (span) => span.children.map((child) => this.#rows.get(child.key).element);
    spans.forEach((span) => this.#rows.get(span.key).adopt(below(span)));
    arrange(list, below(root));
    list.classList.toggle("long", spans.length > MANY_ROWS);
    write(this.#empty, spans.length > 0 ? "" : hasSteps && !isLive ? "The run took no step." : "No steps have come yet.");
    if (follows) list.scrollTop = list.scrollHeight;
    this.#shown = spans.length;
  }

  reveal(key) {
    this.#rows.get(key).reveal();
  }
}

class Row {
  #span;
  #sources;
  #drawn = {};
  #detail = null; // made when it is first opened
  #children = null;
  #progress = null;
  #name = el("bdi");
  #state = el("span", { class: "state" });
  #gist = el("span", { class: "gist" });
  #track = el("span", { class: "track" });
  #time = el("span", { class: "figure time" });
  #tokens = el("span", { class: "figure tokens" });

  constructor(span, sources) {
    this.#sources = sources;
    const label = el("span", { class: "label" },
      el("span", { class: "kind" }, span.kind), this.#name, span.stepOfPlan && el("span", { class: "quiet" }, span.stepOfPlan), this.#state, this.#gist);
    this.summary = el("summary", {}, label, this.#track, this.#time, this.#tokens);
    this.row = el("details", { class: "row", "data-kind": span.kind, "data-path": span.path }, this.summary);
    this.row.style.setProperty("--depth", span.depth);
    // On the click, since the event of a toggle comes only after the empty row has been painted.
    this.summary.addEventListener("click", () => this.#open());
    this.element = el("div", { class: "branch", role: "listitem" }, this.row);
  }

  draw(span, place) {
    this.#span = span;
    const { metadata, state, progress, periods } = span;
    const bars = barsOf(periods, place);
    const time = hasTime(span) ? duration(span.worked) : "";
    const before = this.#drawn;
    if (metadata !== before.metadata || state !== before.state) this.#drawTexts(span);
    if (progress !== before.progress || state !== before.state) this.#drawProgress(state === "running" && progress);
    if (String(bars) !== before.bars) this.#track.replaceChildren(...bars.map(barOf));
    if (time !== before.time) this.#time.textContent = time;
    this.#drawn = { metadata, state, progress, bars: String(bars), time };
  }

  adopt(rows) {
    if (rows.length > 0) this.#children ??= this.element.appendChild(el("div", { role: "list" }));
    if (this.#children) arrange(this.#children, rows);
  }

  reveal() {
    this.#open();
    this.row.open = true;
    this.summary.focus({ preventScroll: true });
    this.summary.scrollIntoView({ block: "center" });
  }

  #open() {
    if (this.#detail) return;
    this.#detail = new Detail(this.#sources);
    this.#detail.draw(this.#span);
    this.row.append(this.#detail.element);
  }

  #drawTexts(span) {
    const { kind, name, state, tokens } = span;
    this.row.dataset.state = state;
    write(this.#name, (kind === "note" && NOTES[name]) || visible(name));
    write(this.#state, state === "done" ? "" : WORDS[state]);
    write(this.#gist, gistOf(span));
    write(this.#tokens, tokens ? `${tokens.prompt_tokens} / ${tokens.completion_tokens}` : "");
    if (tokens) this.#tokens.title = "tokens in / out";
    this.#detail?.draw(span);
  }

  #drawProgress(report) {
    this.#progress?.remove();
    if (!report) return;
    const bar = report.total > 0 && el("progress", { max: report.total, value: report.done ?? 0, "aria-label": "Progress" });
    this.#progress = this.summary.appendChild(el("span", { class: "progress" }, bar, el("bdi", { class: "gist" }, report.text)));
  }
}

/** Where each bar begins and ends, in percent. An agent that waited while others worked has several. */
function barsOf(periods, place) {
  const bars = [];
  for (const { start, end } of periods) {
    if (place(start) - bars.at(-1)?.[1] < 1) bars.at(-1)[1] = place(end);
    else bars.push([place(start), place(end)]);
  }
  return bars;
}

function barOf([from, to]) {
  const bar = el("span", { class: "span" });
  Object.assign(bar.style, { left: `min(${from}%, 100% - 2px)`, width: `${to - from}%` });
  return bar;
}

/** A call has none if it did not run, if its end was lost, or if a person settled it. */
function hasTime({ kind, state, end, hold, children }) {
  if (kind === "note") return false;
  if (state === "running" || children.some((child) => child.kind !== "note")) return true;
  const isSettledByHand = hold?.reason === "effect_unknown" && ["confirmed", "denied"].includes(hold.state);
  return end !== undefined && !isSettledByHand && !["held", "ready", "denied", "idle"].includes(state);
}

/** A line on what went in and came out. */
export function gistOf(span) {
  const brief = (text) => text && visible(text.slice(0, LONGEST_GIST).replace(/\s+/g, " "));
  const output = brief(outputOf(span));
  if (span.metadata.plan) return span.metadata.plan.steps.slice(0, 30).map((step) => step.tool ?? "extract").join(", ");
  if (span.state === "failed") return `✕ ${output}`;
  if (span.kind === "model") return output ?? "";
  return [brief(span.input), span.state === "done" && output].filter(Boolean).join(" → ");
}
