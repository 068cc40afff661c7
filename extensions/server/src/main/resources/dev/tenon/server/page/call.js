// A call's arguments for a person to judge: all of them, each exactly, with what was changed and where it came from.
import { codeOf, el, visible } from "./dom.js";
import { typeOf, writeExact } from "./exact.js";

const NOT_ASCII = /([^ -~])/u;
const LOOKS_BLANK = /[\p{Zs}\p{Co}\u2800]/u;
const RIGHT_TO_LEFT = String.raw`(?:(?!\p{N})[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFF\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}])+`;
const TURNS_NEIGHBOURS = new RegExp(String.raw`(${RIGHT_TO_LEFT}(?: ${RIGHT_TO_LEFT})*|[\u0660-\u0669]+)`, "u");

/** The text with each character that cannot be seen spelt out and marked, so that no text can pose as one. */
export function marked(text) {
  const element = el("bdi", { dir: "ltr" });
  let run = "";
  for (const [index, part] of text.split(NOT_ASCII).entries()) {
    if (index % 2 === 1 && (visible(part) !== part || LOOKS_BLANK.test(part))) {
      element.append(...isolated(run), el("mark", {}, `<${codeOf(part)}>`));
      run = "";
    } else {
      run += part;
    }
  }
  element.append(...isolated(run));
  return element;
}

/** Words that read right to left stand apart, or the digit groups of an account after them would change places. */
function isolated(text) {
  return text.split(TURNS_NEIGHBOURS).map((part, index) => (index % 2 === 1 ? el("bdi", {}, part) : part));
}

/** The arguments as they were `asked` for and as they are `now`. Both are Maps as exact.js makes them. */
export function argumentList(asked, now = asked, influences = []) {
  const list = el("dl", { class: "arguments" });
  for (const name of new Set([...asked.keys(), ...now.keys()])) {
    const [before, after] = [asked, now].map((all) => leavesOf(all.get(name), "", new Map()));
    const values = el("dd");
    for (const path of new Set([...before.keys(), ...after.keys()])) values.append(leafOf(path, before.get(path), after.get(path)));
    const sources = influences.filter(({ parameter }) => parameter && loosely(parameter) === loosely(name));
    if (sources.length > 0) values.append(originOf(sources));
    list.append(el("div", { "data-argument": name }, el("dt", {}, marked(isPlainName(name) ? name : JSON.stringify(name))), values));
  }
  return list.childElementCount > 0 ? list : el("p", { class: "quiet" }, "No arguments.");
}

function leavesOf(value, path, leaves) {
  const parts = value instanceof Map || Array.isArray(value) ? [...value.entries()] : [];
  for (const [step, part] of parts) {
    const isName = typeof step === "string" && isPlainName(step);
    leavesOf(part, isName ? `${path}${path && "."}${step}` : `${path}[${JSON.stringify(step)}]`, leaves);
  }
  return parts.length === 0 && value !== undefined ? leaves.set(path, value) : leaves;
}

function leafOf(path, before, after) {
  const shown = (tag, value) => value !== undefined && el(tag, { class: "value", "data-type": typeOf(value) },
    marked(typeof value === "string" ? value : writeExact(value)));
  const values = writeExact(before) === writeExact(after) ? [shown("span", after)] : [shown("del", before), shown("ins", after) || el("span", { class: "quiet" }, "left out")];
  return el("div", { class: "leaf" }, path ? el("span", { class: "path" }, marked(path)) : null, ...values);
}

function originOf(influences) {
  const sources = new Set(influences.map(({ source, step }) => (step ? `${source} (${step})` : source)));
  const how = influences.some(({ kind }) => kind === "address") ? "An address made up after reading" : "Depends on";
  return el("p", { class: "origin" }, visible(`${how} untrusted text from ${[...sources].join(", ")}`));
}

function isPlainName(name) {
  return /^[\p{L}\p{N}_-]+$/u.test(name);
}

// A tool takes a name that differs only in these ways.
function loosely(name) {
  return name.toLowerCase().replace(/[-_ ]/g, "");
}
