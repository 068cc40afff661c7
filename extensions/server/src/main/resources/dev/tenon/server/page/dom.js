// Every node of the page is made here. A string child becomes a text node, never markup.

/** An HTML element. Attributes and children that are null, undefined or false are left out. */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** The same for SVG. */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function byId(id) {
  return document.getElementById(id);
}

/** A titled block of text, kept as it was written. */
export function block(title, text) {
  return el("div", { class: "block" }, el("h3", {}, title), el("pre", { dir: "auto" }, text));
}

/** The text with each character that could hide or reorder it spelt out, apart from line ends and tabs. */
export function visible(text) {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu, (character) => `<${codeOf(character)}>`);
}

export function codeOf(character) {
  return `U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Sets a node's text only if it differs, which spares a selection in it. */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Makes these the node's children. One that is in its place is not moved, and so keeps the focus. */
export function arrange(node, children) {
  const wanted = new Set(children);
  [...node.children].filter((child) => !wanted.has(child)).forEach((child) => child.remove());
  let next = node.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else node.insertBefore(child, next);
  }
}

/** A double click presses it once, unless it adds a row. */
export function button(words, verb, action, style = "plain") {
  const made = el("button", { type: "button", class: style, "data-verb": verb }, words);
  made.addEventListener("click", (event) => (event.detail < 2 || verb === "add") && action(event));
  return made;
}

/** A button for work that may fail. It then says why, and can be pressed again. It is never disabled, which would drop the focus. */
export function attempt(words, style, work) {
  const control = el("button", { type: "button", class: `plain ${style}` }, words);
  const problem = el("span", { class: "error", role: "alert" });
  control.addEventListener("click", async () => {
    if (control.ariaDisabled) return;
    control.ariaDisabled = "true";
    problem.textContent = "";
    try {
      await work();
    } catch (error) {
      problem.textContent = error.message;
      // What came of a request may be found out only later.
      error.later?.then((text) => problem.textContent === error.message && (problem.textContent = text));
    }
    control.ariaDisabled = null;
  });
  return el("p", { class: "attempt" }, control, problem);
}

export function moment(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

export function duration(seconds) {
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 59.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function sizeOf(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1 << 20 ? `${Math.round(bytes / 1024)} KiB` : `${Number((bytes / (1 << 20)).toFixed(1))} MiB`;
}

function fill(node, attributes, children) {
  const given = (value) => value !== null && value !== undefined && value !== false;
  for (const [name, value] of Object.entries(attributes)) {
    if (given(value)) node.setAttribute(name, value);
  }
  node.append(...children.filter(given));
  return node;
}
