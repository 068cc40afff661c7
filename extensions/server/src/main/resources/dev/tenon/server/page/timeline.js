// A row for each model call, tool call, nested agent and note, with a bar that shows when it ran.
import { block, duration, el } from "./dom.js";

const TITLES = {
  model: ["Last message", "Reply"],
  tool: ["Arguments", "Result"],
  agent: ["Input", "Answer"],
  note: ["", "Note"],
};

export class Timeline {
  #rows = new Map();
  #list = el("div", { class: "rows" });
  element = el("section", { class: "card timeline", hidden: "" },
    el("div", { class: "heading" }, el("h2", {}, "Timeline"), el("span", { class: "quiet" }, "tokens in / out")),
    this.#list);

  /** Adds a span's row, or brings it up to date. A row that was opened stays open. */
  show(span) {
    const row = this.#rows.get(span) ?? this.#add(span);
    const [input, output] = TITLES[span.kind];
    row.element.dataset.state = span.state;
    row.gist.textContent = gistOf(span);
    row.progress.textContent = span.state === "running" ? (span.progress ?? "") : "";
    row.tokens.textContent = span.tokens ? `${span.tokens.prompt_tokens} / ${span.tokens.completion_tokens}` : "";
    row.detail.replaceChildren(el("p", { class: "quiet" }, span.path));
    if (span.input !== undefined) row.detail.append(block(input, span.input));
    if (span.output !== undefined) row.detail.append(block(span.state === "failed" ? "Error" : output, span.output));
  }

  /** Fits the bars to the time until now, on a clock that gives the seconds since the run's start. */
  scale(clock, now) {
    const percent = (seconds) => `${(100 * seconds) / Math.max(clock(now), 0.001)}%`;
    for (const [span, row] of this.#rows) {
      const length = Math.max(0, clock(span.end ?? now) - clock(span.start));
      Object.assign(row.bar.style, { left: percent(clock(span.start)), width: percent(length) });
      row.time.textContent = span.kind === "note" ? "" : duration(length);
    }
  }

  reveal(span) {
    const { element } = this.#rows.get(span);
    element.open = true;
    element.scrollIntoView({ block: "nearest" });
  }

  #add(span) {
    const row = {
      gist: el("span", { class: "gist" }),
      bar: el("span", { class: "span" }),
      time: el("span", { class: "figure" }),
      tokens: el("span", { class: "figure tokens" }),
      progress: el("bdi", { class: "gist progress" }),
      detail: el("div", { class: "detail" }),
    };
    const label = el("span", { class: "label" },
      el("span", { class: "kind" }, span.kind), el("bdi", {}, span.name), row.gist);
    label.style.paddingLeft = `${16 * Math.max(0, span.depth)}px`;
    row.element = el("details", { class: "row", "data-kind": span.kind },
      el("summary", {}, label, el("span", { class: "track" }, row.bar), row.time, row.tokens, row.progress),
      row.detail);
    this.#rows.set(span, row);
    this.#list.append(row.element);
    this.element.hidden = false;
    return row;
  }
}

function gistOf(span) {
  if (span.state === "held") return span.input.slice(0, 200);
  if (span.state === "failed") return `✕ ${span.output}`;
  if (span.kind === "model") return span.path.split("/").pop();
  return [span.input?.slice(0, 200), span.output?.slice(0, 200)].filter(Boolean).join(" → ");
}
