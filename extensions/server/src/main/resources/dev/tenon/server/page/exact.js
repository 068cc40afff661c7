// JSON that goes back as it came: a number is its digits, and an object is a Map, which keeps any name and the order.

const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s"[\]{},:]+/g;
const NUMBER_KEYWORDS = new Set(["const", "default", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]);

export class Numeral {
  constructor(text) {
    this.text = text;
  }

  /** Null if the text is not a number of JSON. */
  static of(text) {
    return /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/.test(text) ? new Numeral(text) : null;
  }

  toJSON() {
    return Number(this.text);
  }
}

/** The value, or undefined if the text is not JSON or gives a name twice. */
export function parseExact(text) {
  try {
    JSON.parse(text);
    const tokens = text.match(JSON_TOKEN).reverse();
    return takeValue(tokens);
  } catch {
    return undefined;
  }
}

function takeValue(tokens) {
  const token = tokens.pop();
  if (token !== "[" && token !== "{") return Numeral.of(token) ?? JSON.parse(token);
  const parts = token === "[" ? [] : new Map();
  while (tokens.at(-1) !== "]" && tokens.at(-1) !== "}") {
    const part = takeValue(tokens);
    if (token === "[") parts.push(part);
    else if (parts.has(part)) throw new SyntaxError("A name is given twice");
    else parts.set(part, takeValue(tokens));
  }
  tokens.pop();
  return parts;
}

/** The JSON text of such a value, or of a plain one. */
export function writeExact(value) {
  if (value instanceof Numeral) return value.text;
  if (Array.isArray(value)) return `[${value.map(writeExact).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const members = value instanceof Map ? [...value] : Object.entries(value);
  return `{${members.map(([name, member]) => `${JSON.stringify(name)}:${writeExact(member)}`).join(",")}}`;
}

/** As JSON.parse, but where a schema has a number that would lose digits, it is a Numeral. */
export function parseReply(text) {
  const exactItems = new Map();
  return JSON.parse(text, function (key, value, { source } = {}) {
    if (key === "enum") return exactItems.get(value) ?? value;
    if (typeof value !== "number" || !source || source === `${value}`) return value;
    if (Array.isArray(this)) {
      if (!exactItems.has(this)) exactItems.set(this, [...this]);
      exactItems.get(this)[key] = new Numeral(source);
    }
    return NUMBER_KEYWORDS.has(key) ? new Numeral(source) : value;
  });
}

/** The type, by its name in a schema. */
export function typeOf(value) {
  if (value instanceof Numeral) return "number";
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** A string as it is, and anything else as JSON. */
export function plainly(value) {
  return typeof value === "string" ? value : writeExact(value);
}
