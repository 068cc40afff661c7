// What a JSON schema means for a form. It judges no value: the server does.
import { plainly, typeOf, writeExact } from "./exact.js";

// References may lead in a circle, or fan out without end.
const MOST_SCHEMAS_JOINED = 500;
const BOUNDS = {
  minimum: "at least #", exclusiveMinimum: "more than #", maximum: "at most #", exclusiveMaximum: "less than #", multipleOf: "in steps of #",
  minLength: "length at least #", maxLength: "length at most #", minItems: "# or more", maxItems: "up to #", minProperties: "# or more", maxProperties: "up to #",
};
const TYPE_WORDS = { string: "text", array: "list", boolean: "", object: "", choice: "", variants: "", any: "JSON" };

/**
 * The schema's keywords, with references followed, and `nullable` and a `kind`: a type of JSON, `any`,
 * `choice` with `choices`, or `variants` with the shapes of its `variants`.
 */
export function shapeOf(schema, root, budget = { left: MOST_SCHEMAS_JOINED }) {
  const { anyOf, oneOf, ...own } = joined(schema, root, budget);
  const types = [own.type ?? []].flat();
  const nullable = own.nullable === true || types.includes("null");
  const constants = "const" in own ? [own.const] : own.enum;
  if (Array.isArray(constants)) {
    const choices = constants.map((value, index) => ({ value, title: own.enumNames?.[index] }));
    return { ...own, kind: "choice", choices: choices.filter(({ value }) => value !== null), nullable: constants.includes(null) };
  }
  const union = anyOf ?? oneOf;
  if (Array.isArray(union) && !own.properties && budget.left > 0) {
    return ofVariants(own, union.map((one) => shapeOf({ type: own.type, items: own.items, ...one }, root, budget)), nullable);
  }
  if (types.length > 1) return ofVariants(own, types.map((type) => shapeOf({ ...own, type, title: undefined }, root, budget)), nullable);
  const kind = types[0] ?? (own.properties ? "object" : own.items ? "array" : "any");
  if (kind === "boolean") return { ...own, kind: "choice", choices: [{ value: true }, { value: false }], nullable };
  return { ...own, kind, nullable };
}

function ofVariants(own, all, nullable) {
  const variants = all.flatMap((one) => one.variants ?? [one]).filter((one) => one.kind !== "null");
  const has = (kind) => variants.some((one) => one.kind === kind && !one.properties && !one.items);
  const shared = { ...own, nullable: nullable || all.some((one) => one.nullable) };
  if (variants.length === 0 || has("any") || (has("object") && has("array"))) return { ...shared, kind: "any" };
  if (variants.length === 1) return { ...variants[0], ...shared, required: [...variants[0].required, ...own.required] };
  if (variants.every((one) => one.kind === "choice")) {
    const titled = (one) => (one.choices.length === 1 ? [{ ...one.choices[0], title: one.title }] : one.choices);
    return { ...shared, kind: "choice", choices: variants.flatMap(titled) };
  }
  return { ...shared, kind: "variants", variants };
}

function joined(schema, root, budget) {
  if (typeOf(schema) !== "object" || budget.left-- <= 0) return { required: [] };
  const { $ref, allOf, ...own } = schema;
  const parts = [targetOf($ref, root), ...[allOf ?? []].flat()].filter(Boolean).map((part) => joined(part, root, budget));
  const given = Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined));
  return [...parts, given].reduce((all, part) => ({
    ...all,
    ...part,
    ...(all.properties && { properties: { ...all.properties, ...part.properties } }),
    required: [all.required ?? [], part.required ?? []].flat(),
  }), {});
}

function targetOf(reference, root) {
  if (typeof reference !== "string" || !reference.startsWith("#")) return undefined;
  const steps = reference.replace(/(%[0-7][\da-f])+/gi, decodeURIComponent).split("/").slice(1);
  return steps.reduce((part, step) => part?.[step.replaceAll("~1", "/").replaceAll("~0", "~")], root);
}

/** The property that tells this variant from the others, and its value. */
export function tagOf(shape) {
  for (const [name, property] of Object.entries(shape.properties ?? {})) {
    const value = property?.const ?? (property?.enum?.length === 1 ? property.enum[0] : undefined);
    if (typeof value === "string") return { name, value };
  }
  return null;
}

export function nameOfVariant(shape) {
  const names = Object.keys(shape.properties ?? {}).join(", ");
  return tagOf(shape)?.value ?? shape.title ?? (names || shape.choices?.map(({ value }) => plainly(value)).join(" or ") || hintOf(shape) || shape.kind);
}

/** The index of the variant that is most like the value, or -1 if none is of its type. */
export function variantFor(value, variants) {
  const scores = variants.map((shape) => {
    if (shape.kind === "choice") return shape.choices.some((choice) => writeExact(choice.value) === writeExact(value)) ? 2 : 0;
    if (shape.kind.replace("integer", "number") !== typeOf(value)) return 0;
    if (shape.kind !== "object") return 1;
    const tag = tagOf(shape);
    if (tag && value.get(tag.name) === tag.value) return Infinity;
    const known = [...value.keys()].filter((name) => Object.hasOwn(shape.properties ?? {}, name));
    return (1 + known.length) / (1 + shape.required.filter((name) => !value.has(name)).length);
  });
  const best = Math.max(...scores);
  return best > 0 ? scores.indexOf(best) : -1;
}

/** The type and bounds in a few words. */
export function hintOf(shape) {
  const type = shape.format === "media" ? "file" : (shape.format ?? shape.contentEncoding ?? TYPE_WORDS[shape.kind] ?? shape.kind);
  const bounds = Object.entries(BOUNDS).filter(([keyword]) => typeOf(shape[keyword]) === "number");
  const words = bounds.map(([keyword, phrase]) => phrase.replace("#", writeExact(shape[keyword])));
  return [type, ...words, shape.uniqueItems && "all different"].filter(Boolean).join(", ");
}
