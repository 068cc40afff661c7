// A form's fields, and the records, lists and variants that hold more of them. A value that is left out is undefined.
import { button, el, visible } from "./dom.js";
import { plainly, typeOf } from "./exact.js";
import { inputFor, isFreeText, jsonInput } from "./inputs.js";
import { hintOf, nameOfVariant, shapeOf, tagOf, variantFor } from "./schema.js";

// Deeper records are opened by hand, since a record may require another of its own kind.
const DEEPEST_OPENED = 3;
let lastFieldId = 0;

/** One value with its name, hints and error. It may be given, null or left out. */
class Field {
  #id = `field-${++lastFieldId}`;
  #label = el("label", { for: this.#id, id: `${this.#id}-label` });
  #presence = el("select", { class: "presence" });
  #body = el("div", { class: "control" });
  #error = el("p", { class: "error", id: `${this.#id}-error`, hidden: "" });
  #shape;
  #form;
  #name;
  #control; // null while a record or list is not given
  #setAside; // what was there before it was made null or left out
  #whenEmpty;
  #isItem;

  /**
   * `form` has the `root` schema, the `depth` of records that opened by themselves, and whether it takes `uploads`.
   * `place` says if it is `required`, if it `opens` though it has no value, and if it `isItem`, which cannot be left out.
   */
  constructor(name, schema, value, form, { required, opens, isItem, remove }) {
    const shape = (this.#shape = shapeOf(schema, form.root));
    const isText = isFreeText(shape);
    const isNull = value === null && shape.kind !== "any";
    this.#form = form;
    this.#isItem = isItem;
    this.#whenEmpty = isNull ? null : isText && (isItem || value !== undefined) ? "" : undefined;

    const isClosed = isNull || (value === undefined && !(opens && form.depth < DEEPEST_OPENED));
    const mayBeNull = isNull || (shape.nullable && shape.kind !== "any");
    this.#presence.append(...[["given", "Given"], !isItem && ["absent", "Left out"], mayBeNull && ["null", "Null"]]
      .filter(Boolean).map(([option, words]) => el("option", { value: option }, words)));
    this.#presence.hidden = !mayBeNull && (required || !(isText || holdsFields(shape)));
    this.#presence.addEventListener("change", () => this.#choose(this.#presence.value));

    const hint = [hintOf(shape), !required && "optional", "default" in shape && `default ${visible(plainly(shape.default)) || '""'}`];
    this.element = el("div", { class: "field" },
      el("div", { class: "named" }, this.#label, el("span", { class: "quiet" }, hint.filter(Boolean).join(", ")), this.#presence, remove),
      shape.description && el("p", { class: "quiet", id: `${this.#id}-about`, dir: "auto" }, `${shape.description}`),
      this.#body,
      this.#error);
    onEdit(this.#body, () => this.#edited());
    this.rename(name);
    this.#show(isClosed ? this.#blank() : controlFor(shape, value, { ...form, depth: value === undefined ? form.depth + 1 : 0 }));
  }

  rename(name) {
    this.#name = name;
    const words = typeof name === "number" ? `Item ${name + 1}` : visible(`${this.#shape.title ?? name}`);
    this.element.dataset.field = name;
    this.#label.textContent = words;
    this.#presence.ariaLabel = `Whether ${words} is given`;
  }

  /** Adds `{field, message}` to the problems for each part that cannot be read. */
  read(problems) {
    try {
      const given = this.#control?.read(problems);
      const value = given === undefined ? this.#whenEmpty : given;
      if (value === undefined && this.#isItem) throw new Error("Fill this in, or remove it.");
      return value;
    } catch (error) {
      problems.push({ field: this, message: error.message });
      return undefined;
    }
  }

  /** The field at a path from here, or the nearest one above it. */
  at([step, ...rest]) {
    return (step !== undefined && this.#control?.child?.(step)?.at(rest)) || this;
  }

  complain(message) {
    this.#error.append(this.#error.hidden ? "" : "\n", visible(message));
    this.#error.hidden = this.element.hidden = false;
    this.#control?.input?.setAttribute("aria-invalid", "true");
    // If it is missing, the empty text may be what is meant.
    if (isFreeText(this.#shape) && !this.#isItem) this.#presence.hidden = false;
  }

  forgive() {
    this.#error.replaceChildren();
    this.#error.hidden = true;
    this.#control?.input?.removeAttribute("aria-invalid");
  }

  focus() {
    focusFirstIn(this.#body);
  }

  #blank() {
    return holdsFields(this.#shape) ? null : controlFor(this.#shape, undefined, this.#form);
  }

  #choose(presence) {
    const isGiven = presence === "given";
    this.#whenEmpty = presence === "null" ? null : isGiven && isFreeText(this.#shape) ? "" : undefined;
    if (!isGiven && !this.#isEmpty()) this.#setAside = this.#control;
    this.#show(isGiven ? (this.#setAside ?? controlFor(this.#shape, undefined, { ...this.#form, depth: 0 })) : this.#blank());
    if (isGiven) this.#setAside = null;
    if (isGiven && this.#presence.value !== "given") this.focus();
  }

  #show(control) {
    this.#control = control;
    const named = { id: this.#id, name: this.#name, "aria-describedby": `${this.#id}-about ${this.#id}-error` };
    Object.entries(named).forEach(([attribute, value]) => control?.input?.setAttribute(attribute, value));
    if (control && !control.input) control.element.setAttribute("aria-labelledby", this.#label.id);
    this.#body.replaceChildren(control?.element ?? button("Fill in", "fill", () => {
      this.#choose("given");
      this.focus();
      announceEdit(this.element);
    }));
    this.#edited();
  }

  #edited() {
    this.forgive();
    this.#presence.value = !this.#isEmpty() || this.#whenEmpty === "" ? "given" : this.#whenEmpty === null ? "null" : this.#isItem ? "given" : "absent";
    const meaning = this.#whenEmpty === undefined ? this.#control?.example : this.#whenEmpty === null ? "null" : "empty text";
    this.#control?.input?.setAttribute("placeholder", meaning ?? "");
  }

  #isEmpty() {
    return !this.#control || (this.#control.input?.value === "" && !this.#control.input.validity.badInput);
  }
}

function holdsFields(shape) {
  const isDescribed = shape.properties || shape.patternProperties || (shape.additionalProperties ?? true) !== true;
  return shape.kind === "array" || (shape.kind === "object" && Boolean(isDescribed));
}

// A value that its control could not show gets a JSON box, so that nothing of it is lost.
function controlFor(shape, value, form) {
  if (shape.kind === "variants") return variantsControl(shape, value, form);
  if (holdsFields(shape) && (value === undefined || typeOf(value) === shape.kind)) {
    return (shape.kind === "array" ? listControl : recordControl)(shape, value, form);
  }
  const isSingle = ["string", "number", "integer"].includes(shape.kind) && !["object", "array"].includes(typeOf(value));
  return isSingle || shape.kind === "choice" ? inputFor(shape, value, form) : jsonInput(value);
}

/** The declared properties, and entries for a map's or for those that the schema lacks. */
export function recordControl(shape, value, form) {
  const tag = tagOf(shape);
  const declared = new Map(Object.entries(shape.properties ?? {}).map(([name, schema]) => {
    const required = shape.required.includes(name);
    const isTag = name === tag?.name && (required || form.isVariant);
    const given = !value && isTag ? tag.value : value?.get(name);
    const field = new Field(name, schema, given, { ...form, isVariant: false }, { required, opens: required && !value });
    field.element.hidden = isTag && form.isVariant && given === tag.value;
    return [name, field];
  }));
  const others = Object.values(shape.patternProperties ?? {})[0] ?? shape.additionalProperties;
  const entries = rowsOf((remove, [name, given] = []) => {
    const key = new Field("Name", { type: "string", ...shape.propertyNames }, name, form, { required: true, isItem: true, remove });
    const field = new Field("Value", others, given, { ...form, depth: 0, isVariant: false }, { required: true, opens: true, isItem: true });
    return { element: el("div", { class: "pair" }, key.element, field.element), key, field, focus: () => key.focus() };
  }, [...(value ?? [])].filter(([name]) => !declared.has(name)), others ?? !shape.properties);

  return {
    element: el("div", { class: "fields", role: "group" }, ...[...declared.values()].map((field) => field.element), entries.element),
    child: (name) => declared.get(name) ?? entries.rows.find(({ key }) => key.read([]) === name)?.field,
    read(problems) {
      const members = new Map([...declared].map(([name, field]) => [name, field.read(problems)]));
      for (const { key, field } of entries.rows) {
        const name = key.read(problems);
        if (members.has(name)) problems.push({ field: key, message: "This name is there already." });
        members.set(name, field.read(problems));
      }
      const names = [...(value?.keys() ?? []), ...members.keys()].filter((name) => members.get(name) !== undefined);
      return new Map(names.map((name) => [name, members.get(name)]));
    },
  };
}

function listControl(shape, value, form) {
  const tuple = shape.prefixItems ?? (Array.isArray(shape.items) ? shape.items : []);
  const items = rowsOf((remove, given, index) =>
    new Field(index, tuple[index] ?? shape.items, given, { ...form, depth: 0, isVariant: false }, { required: true, opens: true, isItem: true, remove }),
  value ?? [], true);
  return {
    element: el("div", { class: "fields", role: "group" }, items.element),
    child: (index) => items.rows[index],
    read: (problems) => items.rows.map((field) => field.read(problems)),
  };
}

/** Rows that can be removed and, if it `grows`, added. */
function rowsOf(make, values, grows) {
  const rows = [];
  const add = button("Add", "add", () => {
    append().focus();
    announceEdit(element);
  });
  const element = el("div", { class: "entries", tabindex: -1 }, Boolean(grows) && add);
  const append = (value) => {
    const row = make(button("Remove", "remove", () => remove(row)), value, rows.length);
    rows.push(row);
    element.insertBefore(row.element, grows ? add : null);
    return row;
  };
  const remove = (row) => {
    rows.splice(rows.indexOf(row), 1);
    rows.forEach((other, index) => other.rename?.(index));
    (grows ? add : element).focus();
    row.element.remove();
    announceEdit(element);
  };
  values.forEach((value) => append(value));
  element.hidden = !grows && rows.length === 0;
  return { element, rows };
}

// None is chosen at first, so a variant may hold its own kind. Each keeps what was typed into it.
function variantsControl({ variants }, value, form) {
  const first = value === undefined ? -1 : variantFor(value, variants);
  if (value !== undefined && first < 0) return jsonInput(value);
  const input = el("select", {}, el("option", { value: "" }),
    ...variants.map((shape, index) => el("option", { value: index }, visible(`${nameOfVariant(shape)}`))));
  const body = el("div", { class: "variant" });
  const controls = [];
  const chosen = () => {
    const index = input.selectedIndex - 1;
    if (index < 0) return undefined;
    return (controls[index] ??= controlFor(variants[index], index === first ? value : undefined, { ...form, depth: 0, isVariant: true }));
  };
  const show = () => {
    const about = variants[input.value]?.description;
    chosen()?.input?.setAttribute("aria-label", input.selectedOptions[0].text);
    body.replaceChildren(...[about && el("p", { class: "quiet" }, `${about}`), chosen()?.element].filter(Boolean));
  };
  input.selectedIndex = first + 1;
  onEdit(input, show);
  show();
  return { element: el("div", {}, input, body), input, child: (step) => chosen()?.child?.(step), read: (problems) => chosen()?.read(problems) };
}

export function focusFirstIn(element) {
  element.querySelector(":is(input, textarea, select, button):not([hidden] *, .presence, [data-verb=remove])")?.focus();
}

export function onEdit(element, listener) {
  ["input", "change"].forEach((type) => element.addEventListener(type, listener));
}

function announceEdit(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}
