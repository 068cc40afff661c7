// A ReWOO plan as a graph. A step stands one column right of the last step that it needs.
import { count, el, svg, visible } from "./dom.js";

const NODE = { width: 216, height: 78 };
const GAP = { x: 44, y: 14 };
const WORDS = { waiting: "waiting", running: "running", stopped: "stopped", skipped: "skipped", idle: "not called", held: "waits for a person" };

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
      heights[column] = (heights[column] ?? 0) + 1;
      this.#nodes.set(step.id, { step, needs, column, row: heights[column] - 1 });
    }
    const rows = Math.max(1, ...heights);
    const width = Math.max(1, heights.length) * (NODE.width + GAP.x) - GAP.x;
    const height = rows * (NODE.height + GAP.y) - GAP.y;
    const lines = svg("svg", { width, height, "aria-hidden": "true" });
    const graph = el("div", { class: "graph" }, lines);
    Object.assign(graph.style, { width: `${width}px`, height: `${height}px` });
    for (const node of this.#nodes.values()) {
      node.x = node.column * (NODE.width + GAP.x);
      node.y = (node.row + (rows - heights[node.column]) / 2) * (NODE.height + GAP.y);
      graph.append(draw(node, onPick));
      for (const need of node.needs) {
        const line = svg("path", { class: "edge", d: curve(need, node) });
        this.#edges.push({ line, from: need });
        lines.append(line);
      }
    }
    const caption = el("span", { class: "quiet" }, `${count(plan.steps.length, "step")} · ${plan.path}`);
    this.element = el("section", { class: "card plan" },
      el("div", { class: "heading" }, el("h2", {}, "Plan"), caption),
      plan.steps.length > 0 && el("div", { class: "scroll" }, graph));
  }

  /** Takes a note such as "#E2: it has effects, and a step that it depends on failed." */
  skip(note) {
    const node = this.#nodes.get(/^#(\w+)/.exec(note)?.[1]);
    if (node) node.skipped = true;
  }

  /** Shows the state of each step's call. Once the plan is over, no step is waiting. */
  light(callsByPath, over) {
    for (const node of this.#nodes.values()) {
      node.call = callsByPath.get(`${this.#path}/${node.step.id}`);
      const state = node.call?.state ?? (node.skipped ? "skipped" : over ? "idle" : "waiting");
      if (state === node.element.dataset.state) continue;
      node.element.dataset.state = state;
      node.result.textContent = WORDS[state] ?? `${state === "failed" ? "✕" : "→"} ${node.call.output}`;
    }
    this.#edges.forEach(({ line, from }) => (line.dataset.state = from.element.dataset.state));
  }
}

function draw(node, onPick) {
  const { id, tool, plan } = node.step;
  const input = visible(node.step.input);
  node.result = el("span", { class: "result" });
  node.element = el("button", { type: "button", class: "node", title: `${plan}\n${input}`, "data-step": id },
    el("span", { class: "name" }, el("span", { class: "id" }, id), tool),
    el("code", {}, input),
    node.result);
  node.element.addEventListener("click", () => node.call && onPick(node.call));
  Object.assign(node.element.style, {
    left: `${node.x}px`,
    top: `${node.y}px`,
    width: `${NODE.width}px`,
    height: `${NODE.height}px`,
  });
  return node.element;
}

function curve(from, to) {
  const [x1, y1] = [from.x + NODE.width, from.y + NODE.height / 2];
  const [x2, y2] = [to.x, to.y + NODE.height / 2];
  const bend = x2 - GAP.x / 2;
  return `M${x1} ${y1} H${x2 - GAP.x} C${bend} ${y1} ${bend - 6} ${y2} ${x2 - 6} ${y2} H${x2} m-6 -4 l6 4 l-6 4`;
}
