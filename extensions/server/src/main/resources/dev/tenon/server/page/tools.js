// The tools, each with a form made from its input schema.
import { block, button, el } from "./dom.js";
import { writeExact } from "./exact.js";
import { fileList } from "./files.js";
import { SchemaForm } from "./form.js";

export function toolList(tools, call) {
  const heading = el("div", { class: "heading" }, el("h2", {}, "Tools"), el("span", { class: "quiet" }, `${tools.length}`));
  return [heading, ...tools.map((tool) => toolOf(tool, call))];
}

function toolOf(tool, call) {
  const badge = tool.requires_approval ? "needs approval" : tool.read_only ? "read-only" : "may have effects";
  const details = el("details", { class: "tool", "data-tool": tool.name },
    el("summary", {},
      el("span", { class: "heading" }, el("code", {}, tool.name), el("span", { class: "badge" }, badge)),
      el("span", { class: "quiet" }, tool.description)));
  details.addEventListener("toggle", () => details.append(...callerOf(tool, call)), { once: true });
  return details;
}

function callerOf(tool, call) {
  const form = new SchemaForm(tool.input_schema, { uploads: true });
  const result = el("div", { class: "called", role: "status" });
  const show = (failed, ...parts) => {
    result.classList.toggle("error", failed);
    result.replaceChildren(...parts);
  };
  // A button that is really disabled would lose the focus.
  const caller = button("Call", "call", async () => {
    if (caller.ariaDisabled) return;
    const value = form.read();
    if (!value) return show(true, block("Error", "Correct the marked fields."));
    caller.ariaDisabled = "true";
    show(false, el("p", { class: "quiet" }, "Calling…"));
    try {
      const reply = await call(tool.name, writeExact(value));
      show(false, block("Result", reply.value), fileList(reply.media ?? []));
    } catch (error) {
      show(true, block("Error", form.explain(error)));
    } finally {
      caller.ariaDisabled = null;
    }
  });
  return [form.element, caller, result];
}
