// A ReWOO plan as a graph of its steps. Picking one shows all of it, with each call that it made.
import { arrange, button, count, el, visible, write } from "./dom.js";
import { layOut } from "./graph.js";
import { gistOf } from "./timeline.js";
import { WORDS } from "./tree.js";

const HEIGHT = { node: 78, line: 18 };
const MOST_DOTS = 12;
// A list of items has the first of these states that any item has.
const URGENCY = Object.keys(WORDS);

export class PlanView {
  #nodes;
  #edges;
  #onPick;
  #picked = null;
  #caption = el("span", { class: "quiet" });

  /** `onPick` gets the key of a span that someone wants to see. */
  constructor(plan, onPick) {
    this.#onPick = onPick;
    this.#nodes = plan.steps.map(nodeOf);
    const { element, edges } = layOut(this.#nodes);
    this.#edges = edges;
    this.#nodes.forEach((node) => node.element.addEventListener("click", () => this.#pick(node, plan.note.key)));
    this.element = el("details", { class: "card plan" },
      el("summary", { class: "heading" }, el("h2", {}, "Plan"), this.#caption),
      el("div", { class: "scroll" }, element),
      element.querySelector(".marked") && el("p", { class: "quiet legend" }, "carries untrusted text"));
  }

  /** Shows the state of each step. Once the plan is over, no step is waiting. */
  draw(plan, tree) {
    const isReplaced = plan.owner.plan !== plan;
    const isOver = isReplaced || !["running", "held", "ready"].includes(plan.owner.state);
    write(this.#caption, [count(plan.steps.length, "step"), plan.path, isReplaced && "replaced"].filter(Boolean).join(" · "));
    for (const node of this.#nodes) {
      const skip = plan.skips.get(node.step.id);
      const skipped = (skip?.items ?? []).map((index) => [index, { state: "skipped" }]);
      node.calls = [...new Map([...skipped, ...tree.callsOf(plan, node.step.id)])].sort(([a], [b]) => a - b);
      node.reason = skip?.reason;
      light(node, isOver);
    }
    for (const { line, from } of this.#edges) {
      if (line.dataset.state !== from.element.dataset.state) line.dataset.state = from.element.dataset.state;
    }
    this.#picked?.draw();
  }

  #pick(node, planKey) {
    const before = this.#picked;
    before?.close();
    this.#picked = before?.node === node ? null : new PickedStep(node, planKey, this.#onPick);
    if (!this.#picked) return;
    this.#picked.draw();
    this.element.append(this.#picked.element);
    this.#picked.element.focus();
  }
}

/** All that a step's box has no room for. */
class PickedStep {
  #onPick;
  #lines = new Map();
  #state = el("p", { class: "quiet" });
  #calls = el("div", { class: "calls" });

  constructor(node, planKey, onPick) {
    const { id, tool, plan, input } = node.step;
    this.node = node;
    this.#onPick = onPick;
    const back = () => {
      node.element.click();
      node.element.focus();
    };
    const facts = [["why", plan], ["input", input], ...clausesOf(node.step), ["needs", needsOf(node.step)], ["approval", node.step.needsApproval]];
    this.element = el("section", { class: "picked", tabindex: -1, "aria-label": `Step ${id}` },
      el("p", {}, el("strong", {}, `${id} ${tool ?? "extract"}`)),
      el("dl", {}, ...facts.filter(([, text]) => text).flatMap(([word, text]) => [el("dt", {}, word), el("dd", {}, visible(String(text)))])),
      this.#state,
      this.#calls,
      el("p", { class: "attempt" }, button("The whole plan", "whole-plan", () => onPick(planKey)), button("Close", "close", back)));
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && back());
    node.element.ariaExpanded = "true";
  }

  draw() {
    const { calls, result, reason } = this.node;
    write(this.#state, calls.length === 0 ? result.textContent : "");
    arrange(this.#calls, calls.map(([index, call]) => {
      const line = this.#lines.get(index) ?? this.#addLine(index);
      line.call = call;
      line.element.disabled = !call.key;
      line.element.dataset.state = call.state;
      write(line.state, WORDS[call.state]);
      write(line.gist, call.key ? gistOf(call) : reason);
      return line.element;
    }));
  }

  close() {
    this.node.element.ariaExpanded = "false";
    this.element.remove();
  }

  #addLine(index) {
    const line = { state: el("span", { class: "state" }), gist: el("span", { class: "gist" }) };
    line.element = el("button", { type: "button", class: "call-of-step" }, index !== null && el("code", {}, `[${index}]`), line.state, line.gist);
    line.element.addEventListener("click", () => this.#onPick(line.call.key));
    this.#lines.set(index, line);
    return line;
  }
}

function nodeOf(step) {
  const { id, tool, plan, input, forEach, untrusted } = step;
  const clauses = clausesOf(step);
  const result = el("span", { class: "result" });
  const dots = forEach ? el("span", { class: "items" }) : null;
  const element = el("button", { type: "button", class: "node", title: plan && visible(plan), "data-step": id, "aria-expanded": "false" },
    el("span", { class: "name" }, el("span", { class: "id" }, id), el("bdi", {}, tool ?? "extract"),
      untrusted?.includes(tool) && el("span", { class: "mark" }, "untrusted")),
    el("code", {}, visible(input)),
    ...clauses.map(([word, text]) => el("code", { class: "clause" }, el("strong", {}, word), ` ${visible(text)}`)),
    step.needs.length > 0 && el("span", { class: "quiet needs" }, `needs ${needsOf(step)}`),
    dots,
    result);
  return { step, element, result, dots, calls: [], height: HEIGHT.node + HEIGHT.line * (clauses.length + (forEach ? 1 : 0)) };
}

function clausesOf({ forEach, when, extract }) {
  return Object.entries({ "for each": forEach, when, as: extract }).filter(([, text]) => text);
}

function needsOf({ needs, untrustedNeeds }) {
  return needs.map((id) => (untrustedNeeds?.includes(id) ? `${id} (untrusted)` : id)).join(", ");
}

function light(node, isOver) {
  const calls = node.calls.map(([, call]) => call);
  const tally = URGENCY.map((state) => [calls.filter((call) => call.state === state).length, state]).filter(([number]) => number > 0);
  const state = tally[0]?.[1] ?? (node.reason ? "skipped" : isOver ? "idle" : "waiting");
  const words = node.dots && calls.length > 0 ? tally.map(([number, its]) => `${number} ${its}`).join(", ") : wordsOf(state, calls[0], node.reason);
  if (state === node.element.dataset.state && words === node.result.textContent) return;
  node.element.dataset.state = state;
  node.result.textContent = words;
  node.dots?.replaceChildren(
    ...calls.slice(0, MOST_DOTS).map((call) => el("span", { class: "item", "data-state": call.state })),
    calls.length > MOST_DOTS ? `+${calls.length - MOST_DOTS}` : "");
}

function wordsOf(state, call, reason) {
  const sign = { done: "→", failed: "✕" }[state];
  if (sign) return `${sign} ${call.output.slice(0, 200)}`;
  return state === "skipped" ? `skipped: ${reason}` : WORDS[state];
}
