// What a row of the timeline opens to: all its texts and files. A text that was cut says so, and the rest can be loaded.
import { arrange, attempt, block, count, el, visible } from "./dom.js";
import { fileList } from "./files.js";

const TITLES = {
  model: ["Last message", "Reply"],
  tool: ["Arguments", "Result"],
  agent: ["Input", "Answer"],
  note: ["", "Note"],
};

export class Detail {
  #sources;
  #parts = new Map();
  element = el("div", { class: "detail" });

  constructor(sources) {
    this.#sources = sources;
  }

  draw(span) {
    const { kind, path, state, start, input, tokens, metadata } = span;
    const { loadText, loadMedia } = this.#sources;
    const output = outputOf(span);
    const facts = [path, tokens && count(tokens.total_tokens, "token"), tokens?.cost !== undefined && `cost ${tokens.cost}`];
    const title = state === "done" ? TITLES[kind][1] : state === "failed" ? "Error" : "How it ended";
    const hasRequest = kind === "model" && loadText && !metadata.withheld;
    arrange(this.element, [
      this.#part("facts", facts.filter(Boolean).join(" · "), (text) => el("p", { class: "quiet" }, text)),
      metadata.withheld && this.#part("withheld", "", withheld),
      input !== undefined && this.#part("input", input, () => this.#text(span, "input", TITLES[kind][0], input)),
      hasRequest && this.#part("request", start, () => this.#request(path)),
      output !== undefined && this.#part("output", title + output, () => this.#text(span, "output", title, output)),
      metadata.media && this.#part("media", start, () => fileList(metadata.media, loadMedia)),
    ].filter(Boolean));
  }

  /** A part is made again only if its content has changed, so what was loaded stays. */
  #part(name, content, make) {
    if (this.#parts.get(name)?.content !== content) this.#parts.set(name, { content, element: make(content) });
    return this.#parts.get(name).element;
  }

  #text({ kind, path, metadata }, side, title, text) {
    const shown = kind === "tool" && side === "input" ? visible : String;
    const element = block(title, shown(text));
    const length = metadata.cut?.[side];
    if (!length) return element;
    const cut = el("div", { class: "cut" }, el("span", { class: "quiet" }, `This is cut. The whole has ${count(length, "character")}.`));
    const load = async () => {
      const pre = element.querySelector("pre");
      pre.textContent = shown(await this.#sources.loadText(path, metadata.note ?? side));
      giveWay(cut, pre);
    };
    if (this.#sources.loadText) cut.append(attempt("Show all", "more", load));
    element.firstChild.after(cut);
    return element;
  }

  #request(path) {
    const messages = el("div", { class: "messages" });
    const load = async () => {
      for (const { role, name, text } of JSON.parse(await this.#sources.loadText(path, "request"))) {
        const message = messages.appendChild(block(role, text));
        if (name) message.firstChild.append(el("bdi", { class: "of" }, ` ${name}`));
      }
    };
    if (this.#sources.whole) {
      load();
      return messages;
    }
    const offer = attempt("Show the whole request", "whole-request", () => load().then(() => giveWay(offer, messages)));
    return el("div", {}, offer, messages);
  }
}

/** What a span gave. A step that only waits has given nothing, whatever its loop was told. */
export function outputOf({ state, output, metadata: { route } }) {
  if (state === "held" || state === "ready") return undefined;
  if (!route) return output;
  const scores = route.scores.map((score) => `${score.branch} ${score.value.toFixed(2)}`).join(", ");
  return (route.branch || "no branch") + (scores && ` (by ${route.decider}: ${scores})`);
}

function withheld() {
  return el("p", { class: "quiet" }, "The answer has a guardrail, so the texts of its steps are withheld.");
}

function giveWay(offer, loaded) {
  loaded.tabIndex = 0;
  if (offer.contains(document.activeElement)) loaded.focus({ preventScroll: true });
  offer.remove();
}
