// Lays a plan's steps out. A step stands one column right of the last step that it needs.
import { el, svg } from "./dom.js";

const WIDTH = 216;
const GAP = { x: 44, y: 14 };

/** Takes nodes that have a `step`, an `element` and a `height`. Gives the graph, and each edge with the node that it leaves. */
export function layOut(nodes) {
  const boxes = new Map();
  const heights = [];
  for (const node of nodes) {
    const needs = node.step.needs.map((id) => boxes.get(id)).filter(Boolean);
    const column = Math.max(-1, ...needs.map((need) => need.column)) + 1;
    const top = heights[column] ?? 0;
    boxes.set(node.step.id, { node, needs, column, top, lanes: [] });
    heights[column] = top + node.height + GAP.y;
    // An edge gets a lane in each column that it crosses. Behind a step, it would seem to come from that one.
    for (const need of needs) {
      for (let crossed = need.column + 1 + need.lanes.length; crossed < column; crossed++) {
        need.lanes.push(heights[crossed]);
        heights[crossed] += GAP.y;
      }
    }
  }
  const tallest = Math.max(...heights);
  const width = heights.length * (WIDTH + GAP.x) - GAP.x;
  const height = tallest - GAP.y + 2;
  const lines = svg("svg", { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", "aria-hidden": "true" });
  const element = el("div", { class: "graph" }, lines);
  setPixels(element, { width, height });
  const place = (column, top) => ({ x: column * (WIDTH + GAP.x), y: top + (tallest - heights[column]) / 2 });
  const middle = (box) => place(box.column, box.top + box.node.height / 2);
  const edges = [];
  for (const box of boxes.values()) {
    const { step, element: button } = box.node;
    const { x, y } = place(box.column, box.top);
    // Widths are shares of the graph's, which may be squeezed to fit.
    Object.assign(button.style, { left: `${(100 * x) / width}%`, width: `${(100 * WIDTH) / width}%`, top: `${y}px`, height: `${box.node.height}px` });
    element.append(button);
    for (const need of box.needs) {
      const from = need.node.step.id;
      const lanes = need.lanes.slice(0, box.column - need.column - 1).map((top, i) => place(need.column + 1 + i, top));
      const d = curve([middle(need), ...lanes, middle(box)]);
      const line = svg("path", { class: step.untrustedNeeds?.includes(from) ? "edge marked" : "edge", "data-edge": `${from}-${step.id}`, d });
      edges.push({ line: lines.appendChild(line), from: need.node });
    }
  }
  return { element, edges };
}

function setPixels(element, sizes) {
  Object.entries(sizes).forEach(([name, size]) => element.style.setProperty(`--${name}`, `${size}px`));
}

/** An arrow through one point at the left of each column. */
function curve([start, ...points]) {
  const bends = points.map(({ x, y }, i) => {
    const from = (points[i - 1] ?? start).y;
    return `H${x - GAP.x} C${x - GAP.x / 2} ${from} ${x - GAP.x / 2 - 6} ${y} ${x - 6} ${y} H${x}`;
  });
  return `M${start.x + WIDTH} ${start.y} ${bends.join(" ")} m-6 -4 l6 4 l-6 4`;
}
