// A ReWOO plan as a graph. A step stands one column right of the last step that it needs.
import { count, el, svg, visible } from "./dom.js";

const NODE = { width: 216, height: 78, line: 18 };
const GAP = { x: 44, y: 14 };
const MOST_ITEMS = 14;
const WORDS = { waiting: "waiting", running: "running", stopped: "stopped", skipped: "skipped", idle: "not called", held: "waits for a person" };
// A list of items has the first of these states that any item has.
const URGENCY = ["held", "running", "failed", "stopped", "done", "skipped"];

export class PlanView {
  #nodes = new Map();
  #edges = [];
  #path;

  constructor(plan, onPick) {
    this.#path = plan.path;
    const heights = [];
    for (const step of plan.steps) {
      const needs = step.needs.map((id) => this.#nodes.get(id)).filter(Boolean);
      const column = Math.max(-1, ...needs.map((need) => need.column)) + 1;
      const node = { step, needs, column, top: heights[column] ?? 0, items: new Map(), lanes: [] };
      draw(node, onPick);
      heights[column] = node.top + node.height + GAP.y;
      this.#nodes.set(step.id, node);
      // An edge gets a lane in each column that it crosses. Behind a step, it would seem to come from that one.
      for (const need of needs) {
        for (let crossed = need.column + 1 + need.lanes.length; crossed < column; crossed++) {
          need.lanes.push(heights[crossed]);
          heights[crossed] += GAP.y;
        }
      }
    }
    const tallest = Math.max(GAP.y, ...heights);
    const width = Math.max(1, heights.length) * (NODE.width + GAP.x) - GAP.x;
    const height = tallest - GAP.y + 2;
    const lines = svg("svg", { width, height, "aria-hidden": "true" });
    const graph = el("div", { class: "graph" }, lines);
    Object.assign(graph.style, { width: `${width}px`, height: `${height}px` });
    const place = (column, top) => ({ x: column * (NODE.width + GAP.x), y: top + (tallest - heights[column]) / 2 });
    const middle = (node) => place(node.column, node.top + node.height / 2);
    for (const node of this.#nodes.values()) {
      const { x, y } = place(node.column, node.top);
      Object.assign(node.element.style, { left: `${x}px`, top: `${y}px`, width: `${NODE.width}px`, height: `${node.height}px` });
      graph.append(node.element);
      for (const need of node.needs) {
        const marked = node.step.untrustedNeeds?.includes(need.step.id);
        const lanes = need.lanes.slice(0, node.column - need.column - 1).map((top, i) => place(need.column + 1 + i, top));
        const d = curve([middle(need), ...lanes, middle(node)]);
        const line = svg("path", { class: marked ? "edge marked" : "edge", "data-edge": `${need.step.id}-${node.step.id}`, d });
        this.#edges.push({ line, from: need });
        lines.append(line);
      }
    }
    const caption = el("span", { class: "quiet" }, `${count(plan.steps.length, "step")} · ${plan.path}`);
    this.element = el("section", { class: "card plan" },
      el("div", { class: "heading" }, el("h2", {}, "Plan"), caption),
      plan.steps.length > 0 && el("div", { class: "scroll" }, graph),
      lines.querySelector(".marked") && el("p", { class: "quiet legend" }, "carries untrusted text"));
  }

  /** Takes a note such as "#E2: its condition is false.", or "#E2[0,3]: ..." for some of its items. */
  skip(note) {
    const [, id, items] = /^#(\w+)(?:\[([\d,]+)[,\]])?/.exec(note) ?? [];
    const node = this.#nodes.get(id);
    if (node && !items) node.skipped = true;
    items?.split(",").forEach((index) => node?.items.set(Number(index), { state: "skipped" }));
  }

  /** Takes a call that has begun. A step's path is like plan-1/E2, an item's like plan-1/E2/0, and a further try ends in -1. */
  add(span) {
    if (!span.path.startsWith(`${this.#path}/`)) return;
    const [, id, index] = /^(E\d+)(?:\/(\d+))?(?:-\d+)?$/.exec(span.path.slice(this.#path.length + 1)) ?? [];
    const node = this.#nodes.get(id);
    if (node && index) node.items.set(Number(index), span);
    else if (node) node.call = span;
  }

  /** Shows the state of each step. Once the plan is over, no step is waiting. */
  light(over) {
    for (const node of this.#nodes.values()) {
      const items = [...node.items].sort(([a], [b]) => a - b).map(([, item]) => item);
      if (items.length > 0) node.call = URGENCY.map((state) => items.find((item) => item.state === state)).find(Boolean);
      const state = node.call?.state ?? (node.skipped ? "skipped" : over ? "idle" : "waiting");
      const words = items.length > 0 ? tally(items) : WORDS[state] ?? `${state === "failed" ? "✕" : "→"} ${node.call.output}`;
      if (state === node.element.dataset.state && words === node.result.textContent) continue;
      node.element.dataset.state = state;
      node.result.textContent = words;
      node.dots?.replaceChildren(
        ...items.slice(0, MOST_ITEMS).map((item) => el("span", { class: "item", "data-state": item.state, title: item.input })),
        items.length > MOST_ITEMS ? `+${items.length - MOST_ITEMS}` : "");
    }
    this.#edges.forEach(({ line, from }) => (line.dataset.state = from.element.dataset.state));
  }
}

function draw(node, onPick) {
  const { id, tool, plan, input, forEach, when, extract, untrusted, needsApproval } = node.step;
  const clauses = Object.entries({ "for each": forEach, when, as: extract }).filter(([, text]) => text);
  const tip = [plan, input, ...clauses.map((clause) => clause.join(" ")), needsApproval].filter(Boolean).join("\n");
  node.height = NODE.height + NODE.line * (clauses.length + (forEach ? 1 : 0));
  node.result = el("span", { class: "result" });
  node.dots = forEach ? el("span", { class: "items" }) : null;
  node.element = el("button", { type: "button", class: "node", title: visible(tip), "data-step": id },
    el("span", { class: "name" }, el("span", { class: "id" }, id), el("bdi", {}, tool ?? "extract"),
      untrusted?.includes(tool) && el("span", { class: "mark" }, "untrusted")),
    el("code", {}, visible(input)),
    ...clauses.map(([word, text]) => el("code", { class: "clause" }, el("strong", {}, word), ` ${visible(text)}`)),
    node.dots,
    node.result);
  node.element.addEventListener("click", () => node.call?.path && onPick(node.call));
}

function tally(items) {
  const counts = URGENCY.map((state) => [items.filter((item) => item.state === state).length, state]);
  return counts.filter(([number]) => number > 0).map((pair) => pair.join(" ")).join(", ");
}

/** An arrow through one point at the left of each column. */
function curve([start, ...points]) {
  const bends = points.map(({ x, y }, i) => {
    const from = (points[i - 1] ?? start).y;
    return `H${x - GAP.x} C${x - GAP.x / 2} ${from} ${x - GAP.x / 2 - 6} ${y} ${x - 6} ${y} H${x}`;
  });
  return `M${start.x + NODE.width} ${start.y} ${bends.join(" ")} m-6 -4 l6 4 l-6 4`;
}
