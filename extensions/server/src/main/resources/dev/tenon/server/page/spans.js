// The Markdown within a block: code, emphasis and links, in one pass.
import { el } from "./dom.js";

// Older marks stay text, which bounds the nesting and the search for a partner.
const MOST_OPEN_MARKS = 12;
const SPAN_TOKEN = /\\[!-/:-@[-`{-~]|`+|\*+|_+|~+|!?\[|\]|<(?:https?:\/\/|mailto:)[^\s<>]+>|\bhttps?:\/\/[^\s<>[\]`"]+/gi;
const LINK_TARGET = /\((?:<([^<>\n]*)>|((?:[^\s()]|\([^\s()]*\)){1,8000}))(?: +"[^"\n]*")?\)/y;
const EMPHASES = { "*": ["em"], _: ["em"], "**": ["strong"], __: ["strong"], "***": ["em", "strong"], ___: ["em", "strong"], "~~": ["del"] };
// Chinese and Japanese have no spaces, so a mark may touch their letters.
const IN_A_WORD = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー])[\p{L}\p{N}]/u;

/** The parent, with the text's spans added to it. */
export function withSpans(parent, text) {
  return withParts(parent, new SpanReader(text).read());
}

class SpanReader {
  #text;
  #at = 0;
  #parts = []; // strings and nodes
  #open = []; // marks that wait for a partner, each with its index in the parts
  #ticks = new Map(); // where the runs of backticks of each length start, the last first

  constructor(text) {
    this.#text = text;
    for (const run of [...text.matchAll(/`+/g)].reverse()) {
      if (!this.#ticks.has(run[0])) this.#ticks.set(run[0], []);
      this.#ticks.get(run[0]).push(run.index);
    }
  }

  read() {
    for (let found; (found = this.#match(SPAN_TOKEN)); ) {
      const [token] = found;
      this.#parts.push(this.#text.slice(this.#at, found.index));
      this.#at = found.index + token.length;
      if (token[0] === "\\") this.#parts.push(token[1]);
      else if (token[0] === "`") this.#code(token);
      else if (token.endsWith("[")) this.#wait(token);
      else if (token === "]") this.#link();
      else if (token[0] === "<") this.#parts.push(linkTo(token.slice(1, -1)) ?? token);
      else if ("*_~".includes(token[0])) this.#emphasis(token, this.#text[found.index - 1] ?? " ");
      else this.#address(token);
    }
    this.#parts.push(this.#text.slice(this.#at));
    return this.#parts;
  }

  #match(pattern) {
    pattern.lastIndex = this.#at;
    return pattern.exec(this.#text);
  }

  #wait(mark) {
    if (this.#open.push({ mark, index: this.#parts.length }) > MOST_OPEN_MARKS) this.#open.shift();
    this.#parts.push(mark);
  }

  /** Takes the parts after an open mark, and drops the mark. */
  #since(opener) {
    this.#open.length = this.#open.indexOf(opener);
    return this.#parts.splice(opener.index).slice(1);
  }

  #code(ticks) {
    const starts = this.#ticks.get(ticks) ?? [];
    while (starts.at(-1) < this.#at) starts.pop();
    if (starts.length === 0) return void this.#parts.push(ticks);
    const code = this.#text.slice(this.#at, starts.at(-1));
    this.#parts.push(el("code", {}, /^ .+ $/s.test(code) ? code.slice(1, -1) : code));
    this.#at = starts.at(-1) + ticks.length;
  }

  // Stricter than CommonMark, so that 2*3*4, src/*/test/* and __init__.py stay as written.
  #emphasis(run, before) {
    const after = this.#text.slice(this.#at, this.#at + 2).padEnd(2);
    const loose = run.startsWith("**");
    const goesOn = IN_A_WORD.test(after[0]) || (/[./]/.test(after[0]) && IN_A_WORD.test(after[1])) || after[0] === "(";
    const isGlob = !loose && (before === "." || /^(\/|\.\w)/.test(after));
    const opens = /\S/.test(after[0]) && !IN_A_WORD.test(before) && !/[)\]/]/.test(before) && !isGlob;
    let rest = run;
    if (run.length <= 3 && /\S/.test(before) && (loose || !goesOn)) {
      for (let left = null; rest && rest !== left; rest = this.#close(rest)) left = rest;
    }
    if (rest === run && opens && EMPHASES[run]) this.#wait(run);
    else this.#parts.push(rest);
  }

  /** Closes one emphasis with the run or a part of it, and gives what is left of the run. */
  #close(run) {
    const opener = this.#open.findLast(({ mark }) => mark === run || (mark[0] === run[0] && Math.max(mark.length, run.length) === 3));
    const mark = opener && run.slice(0, opener.mark.length);
    if (!EMPHASES[mark]) return run;
    const inner = this.#since(opener);
    if (opener.mark !== mark) this.#wait(opener.mark.slice(mark.length));
    this.#parts.push(EMPHASES[mark].reduceRight((parts, tag) => [withParts(el(tag), parts)], inner)[0]);
    return run.slice(mark.length);
  }

  #link() {
    const opener = this.#open.findLast(({ mark }) => mark.endsWith("["));
    const target = opener && this.#match(LINK_TARGET);
    const url = target && allowedUrl(target[1] ?? target[2]);
    if (!url) {
      this.#open = this.#open.filter((other) => other !== opener);
      return void this.#parts.push("]");
    }
    const label = withParts(el("span"), this.#since(opener));
    label.querySelectorAll(".host").forEach((host) => host.remove());
    label.querySelectorAll("a").forEach((inner) => inner.replaceWith(inner.textContent));
    if (opener.mark === "![") label.prepend(label.textContent ? "Image: " : "Image");
    this.#parts.push(labelled(url, label.textContent.trim() ? label : url.href));
    this.#at += target[0].length;
  }

  // Punctuation at the end belongs to the sentence.
  #address(token) {
    const trailing = token.includes("(") ? ".,;:!?'*_~" : ".,;:!?'*_~)";
    let end = token.length;
    while (trailing.includes(token[end - 1])) end--;
    this.#at -= token.length - end;
    this.#parts.push(linkTo(token.slice(0, end)) ?? token.slice(0, end));
  }
}

function linkTo(address) {
  const url = allowedUrl(address);
  return url && labelled(url, address);
}

function allowedUrl(address) {
  return /^(https?:\/\/|mailto:)/i.test(address) && URL.canParse(address) ? new URL(address) : null;
}

/** A link, followed by where it really goes unless its words begin with just that. */
function labelled(url, label) {
  const link = el("a", { href: url.href, rel: "noopener noreferrer", target: "_blank", title: url.href }, label);
  const host = url.host || url.pathname + url.search; // A mail's query can add recipients.
  const [, claimed] = /^(?:https?:\/\/|mailto:)?([^/?#]*)/.exec(link.textContent);
  return el("span", {}, link, claimed !== host && el("span", { class: "host" }, " (", el("bdi", { dir: "ltr" }, host), ")"));
}

// One by one, since there may be more parts than a call can take.
function withParts(parent, parts) {
  let text = "";
  for (const part of parts) {
    if (typeof part === "string") {
      text += part;
    } else {
      parent.append(...(text ? [text, part] : [part]));
      text = "";
    }
  }
  if (text) parent.append(text);
  return parent;
}
