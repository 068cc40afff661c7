// Every node of the page is made here. A string child becomes a text node, never markup.

/** An HTML element. Attributes and children that are null, undefined or false are left out. */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** The same for SVG. */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A titled block of text, kept as it was written. */
export function block(title, text) {
  return el("div", { class: "block" }, el("h3", {}, title), el("pre", { dir: "auto" }, text));
}

/** The text with each character that could hide or reorder it spelt out, apart from line ends and tabs. */
export function visible(text) {
  const spelt = (character) => `<U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu, spelt);
}

export function moment(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

export function duration(seconds) {
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function fill(node, attributes, children) {
  const given = (value) => value !== null && value !== undefined && value !== false;
  for (const [name, value] of Object.entries(attributes)) {
    if (given(value)) node.setAttribute(name, value);
  }
  node.append(...children.filter(given));
  return node;
}
