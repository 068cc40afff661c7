// The tools, each with a form made from its input schema.
import { block, el } from "./dom.js";

export function toolList(tools, call) {
  const heading = el("div", { class: "heading" }, el("h2", {}, "Tools"), el("span", { class: "quiet" }, `${tools.length}`));
  return [heading, ...tools.map((tool) => toolOf(tool, call))];
}

function toolOf(tool, call) {
  const badge = tool.requires_approval ? "needs approval" : tool.read_only ? "read-only" : "may have effects";
  return el("details", { class: "tool", "data-tool": tool.name },
    el("summary", {},
      el("span", { class: "heading" }, el("code", {}, tool.name), el("span", { class: "badge" }, badge)),
      el("span", { class: "quiet" }, tool.description)),
    formOf(tool, call));
}

function formOf(tool, call) {
  const { properties = {}, required = [] } = tool.input_schema;
  const fields = Object.entries(properties).map(([name, schema]) =>
    fieldOf(name, resolve(schema, tool.input_schema), required.includes(name)));
  const button = el("button", { class: "plain" }, "Call");
  const result = el("div", { class: "called", role: "status" });
  const form = el("form", {}, ...fields.map((field) => field.element), button, result);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    result.replaceChildren();
    try {
      const members = fields.map((field) => field.member()).filter(Boolean);
      result.append(block("Result", await call(tool.name, `{${members.join(",")}}`)));
      result.classList.remove("error");
    } catch (error) {
      result.append(block("Error", error.message));
      result.classList.add("error");
    } finally {
      button.disabled = false;
    }
  });
  return form;
}

function fieldOf(name, schema, required) {
  const types = [schema.type ?? "JSON"].flat().filter((type) => type !== "null");
  const choices = schema.enum ?? (types[0] === "boolean" ? [true, false] : null);
  const isText = !choices && types.includes("string");
  const control = choices
    ? el("select", { name }, el("option"), ...choices.map((choice) => el("option", { value: JSON.stringify(choice) }, `${choice}`)))
    : el("textarea", { name, rows: 1, dir: "auto", placeholder: placeholderOf(schema, types[0]) });
  const hint = `${schema.format ?? types.join(" or ")}${required ? "" : ", optional"}`;
  return {
    element: el("label", {},
      el("span", { class: "heading" }, el("code", {}, name), el("span", { class: "quiet" }, hint)),
      schema.description && el("span", { class: "quiet" }, schema.description),
      control),
    // JSON goes as it was typed: parsing it here would round long numbers.
    member() {
      const text = control.value;
      if (text === "" && !(required && isText)) return null;
      return `${JSON.stringify(name)}:${!isText && isJson(text) ? text : JSON.stringify(text)}`;
    },
  };
}

function placeholderOf(schema, type) {
  if (schema.default !== undefined) return `${JSON.stringify(schema.default)}`;
  const keys = Object.keys(schema.properties ?? {}).map((key) => `${JSON.stringify(key)}: …`);
  return type === "array" ? "[ … ]" : type === "object" ? `{${keys.join(", ")}}` : null;
}

function resolve(schema, root) {
  return { ...root.$defs?.[schema.$ref?.split("/").pop()], ...schema };
}

function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
