// A form for the object that a JSON schema describes: a tool's arguments, or the answer to a question.
import { focusFirstIn, recordControl } from "./fields.js";
import { shapeOf } from "./schema.js";

// It is no form element, so Enter decides nothing, and no field's name can hide a property of it.
export class SchemaForm {
  #record;
  #blamed = [];

  /** It starts with the `value`, a Map as exact.js makes it, or empty. With `uploads`, media is chosen from files. */
  constructor(schema, { value, uploads = false } = {}) {
    this.#record = recordControl(shapeOf(schema, schema), value, { root: schema, depth: 0, uploads });
    this.element = this.#record.element;
    this.element.classList.add("form");
  }

  focus() {
    focusFirstIn(this.element);
  }

  /** The value so far, or undefined if a field cannot be read. */
  peek() {
    const problems = [];
    const value = this.#record.read(problems);
    return problems.length === 0 ? value : undefined;
  }

  /** As `peek`, and each field that cannot be read says why. */
  read() {
    const problems = [];
    const value = this.#record.read(problems);
    this.#blame(problems);
    return problems.length === 0 ? value : undefined;
  }

  /** Shows each of the server's `fields` at its place, and gives the words that are left to show. */
  explain(error) {
    const faults = (error.fields ?? []).map(({ path: [name, ...rest], message }) => ({
      field: this.#record.child(name)?.at(rest),
      message: message.charAt(0).toUpperCase() + message.slice(1),
    }));
    const placed = faults.filter(({ field }) => field);
    this.#blame(placed);
    if (placed.length === 0) return error.message;
    return ["Correct the marked fields.", ...faults.filter(({ field }) => !field).map(({ message }) => message)].join("\n");
  }

  #blame(problems) {
    this.#blamed.forEach(({ field }) => field.forgive());
    this.#blamed = problems;
    problems.forEach(({ field, message }) => field.complain(message));
    problems[0]?.field.focus();
  }
}
