// The blocks of Markdown, as nodes. Markup in the text stays text, and nothing is loaded.
import { el } from "./dom.js";
import { withSpans } from "./spans.js";

// A line is read once for each block around it, so this bounds the time too.
const DEEPEST_BLOCK = 10;
const FENCE = /^( *)(?:(`{3,})(?=[^`]*$)|(~{3,}))/;
const HEADING = /^ {0,3}(#{1,6}) +(?=\S)/;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^( *)(?:[-*+]|(0|[1-9]\d{0,8})[.)]) +(?=\S)/;

/** A fragment of blocks, each with the class `md`. The text may be the start of a longer one. */
export function markdown(text) {
  const lines = text.split(/\r\n?|\n/);
  const fragment = withBlocks(document.createDocumentFragment(), lines, 0);
  for (const block of fragment.children) block.classList.add("md");
  return fragment;
}

// Each reader gives a node and the line after it, or nothing if no block of its kind starts there.
function withBlocks(parent, lines, depth) {
  const nesting = depth < DEEPEST_BLOCK ? [readQuote, readList] : [];
  const readers = [readFence, readHeading, readRule, ...nesting, readTable, readParagraph];
  for (let at = 0; at < lines.length; ) {
    if (isBlank(lines[at])) {
      at++;
      continue;
    }
    let read;
    readers.some((reader) => (read = reader(lines, at, depth)));
    parent.append(read.node);
    at = read.next;
  }
  return parent;
}

function readFence(lines, at) {
  const [, indent, ticks, tildes] = FENCE.exec(lines[at]) ?? [];
  const fence = ticks ?? tildes;
  if (!fence) return null;
  const closes = (line) => line.trim().startsWith(fence) && /^(`+|~+)$/.test(line.trim());
  const end = endOfRun(lines, at + 1, (line) => !closes(line));
  const code = lines.slice(at + 1, end).map((line) => line.slice(Math.min(indent.length, line.search(/[^ ]|$/))));
  return { node: el("pre", { dir: "ltr", tabindex: 0 }, el("code", {}, code.join("\n"))), next: end + 1 };
}

function readHeading(lines, at) {
  const [start, marks] = HEADING.exec(lines[at]) ?? [];
  if (!start) return null;
  const words = lines[at].slice(start.length).trimEnd().replace(/ #{1,6}$/, "");
  return { node: withSpans(el(`h${marks.length}`, { dir: "auto" }), words), next: at + 1 };
}

function readRule(lines, at) {
  return isRule(lines[at]) && { node: el("hr"), next: at + 1 };
}

function readQuote(lines, at, depth) {
  const next = endOfRun(lines, at, (line) => QUOTE.test(line));
  if (next === at) return null;
  const inner = lines.slice(at, next).map((line) => line.replace(QUOTE, ""));
  return { node: withBlocks(el("blockquote", { dir: "auto" }), inner, depth + 1), next };
}

// Whatever is indented by two more than a marker belongs to its item, as models write it.
function readList(lines, at, depth) {
  const markerAt = (index) => (index < lines.length && !isRule(lines[index]) ? ITEM.exec(untabbed(lines[index])) : null);
  const first = markerAt(at);
  if (!first) return null;
  const node = el(first[2] ? "ol" : "ul", { dir: "auto", start: first[2] });
  let next = at;
  for (let marker = first; marker && !marker[2] === !first[2]; marker = markerAt(next)) {
    const [start, indent, number] = marker;
    const end = endOfRun(lines, next + 1, (line) => isBlank(line) || indentOf(line) >= indent.length + 2);
    const rest = lines.slice(next + 1, end).map((line) => outdented(line, start.length));
    node.append(withBlocks(el("li", { value: number, class: number > 99 && "long-number" }), [untabbed(lines[next]).slice(start.length), ...rest], depth + 1));
    next = end;
  }
  return { node, next };
}

// A row keeps the cells that it has, so none is lost and none is made up.
function readTable(lines, at) {
  const aligns = alignmentsAt(lines, at);
  if (!aligns) return null;
  const rowOf = (line, tag) => {
    const row = el("tr");
    cellsOf(line).forEach((cell, column) => row.append(withSpans(el(tag, { dir: "auto", class: aligns[column] }), cell)));
    return row;
  };
  const next = endOfRun(lines, at + 2, (line) => line.includes("|") && !startsBlock(line));
  const body = el("tbody");
  lines.slice(at + 2, next).forEach((line) => body.append(rowOf(line, "td")));
  return { node: el("div", { class: "table", tabindex: 0 }, el("table", {}, el("thead", {}, rowOf(lines[at], "th")), body)), next };
}

function alignmentsAt(lines, at) {
  if (!lines[at].includes("|") || !lines[at + 1]?.includes("|")) return null;
  const cells = cellsOf(lines[at + 1]);
  if (!cells.every((cell) => /^:?-+:?$/.test(cell)) || cells.length !== cellsOf(lines[at]).length) return null;
  return cells.map((cell) => cell.endsWith(":") && (cell.startsWith(":") ? "center" : "right"));
}

function cellsOf(line) {
  const inner = line.trim().replace(/^\||(?<!\\)\|$/g, "");
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\|", "|"));
}

// Its line ends and indents are kept, since a tool's plain text may be the answer.
function readParagraph(lines, at) {
  const isUnderline = (line = "") => /^={3,}$/.test(line.trim());
  if (isUnderline(lines[at + 1])) return { node: withSpans(el("h1", { dir: "auto" }), lines[at]), next: at + 2 };
  const next = endOfRun(lines, at + 1, (line, index) => !isBlank(line) && !startsBlock(line) && !alignmentsAt(lines, index));
  return { node: withSpans(el("p", { dir: "auto" }), lines.slice(at, next).join("\n")), next };
}

function endOfRun(lines, from, belongs) {
  let end = from;
  while (end < lines.length && belongs(lines[end], end)) end++;
  return end;
}

function startsBlock(line) {
  return isRule(line) || [FENCE, HEADING, QUOTE, ITEM].some((start) => start.test(untabbed(line)));
}

function isRule(line) {
  return /^(-{3,}|\*{3,}|_{3,})$/.test(line.replaceAll(" ", ""));
}

function isBlank(line) {
  return line.trim() === "";
}

function indentOf(line) {
  return untabbed(line).search(/[^ ]|$/);
}

function untabbed(line) {
  return line.replace(/^\t+/, (tabs) => "    ".repeat(tabs.length));
}

function outdented(line, most) {
  return line.startsWith("\t") ? line.slice(1) : line.slice(Math.min(most, indentOf(line)));
}
