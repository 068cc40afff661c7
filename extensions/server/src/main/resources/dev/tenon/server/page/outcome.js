// How a run ends: its answer as it comes, or why it has none and what it has already done.
import { arrange, attempt, el, visible, write } from "./dom.js";
import { fileList } from "./files.js";
import { markdown } from "./markdown.js";

const MILLIS_TO_GATHER = 40;
const TITLES = { running: "Working", held: "Waiting for a person", done: "Answer", failed: "No answer", stopped: "Stopped", unfinished: "Not finished" };
const EFFECTS = { done: "done", failed: "failed", unknown: "effect unknown" };

export class OutcomeView {
  #desk;
  #loadMedia;
  #run = { status: "running" };
  #streamed = "";
  #isRemark = false;
  #timer = null;
  #drawn = {};
  #title = el("h2");
  #speaker = el("bdi", { class: "quiet speaker" });
  #heading = el("div", { class: "heading" }, this.#title, this.#speaker);
  #answer = el("div", { class: "answer", dir: "auto" });
  element = el("section", { class: "outcome" });

  constructor(desk, loadMedia) {
    this.#desk = desk;
    this.#loadMedia = loadMedia;
    this.#draw();
  }

  addPiece(piece) {
    this.#stream(this.#isRemark ? piece : this.#streamed + piece, false);
  }

  /** The text so far was not the answer. It stays, dimmed, until there is other text. */
  endRemark() {
    this.#stream(this.#streamed, true);
  }

  reset() {
    this.#stream("", false);
  }

  /** What was streamed before a run ended is not its answer, so it goes. */
  update(run) {
    this.#run = run;
    if (run.status !== "running") this.#streamed = "";
    this.#draw();
  }

  #stream(text, isRemark) {
    this.#streamed = text;
    this.#isRemark = isRemark;
    // Each drawing reads the text from its start, so a long one is drawn less often.
    this.#timer ??= setTimeout(() => this.#draw(), MILLIS_TO_GATHER + text.length / 200);
  }

  #draw() {
    clearTimeout(this.#timer);
    this.#timer = null;
    const run = this.#run;
    const state = stateOf(run);
    this.element.dataset.state = state;
    write(this.#title, TITLES[state]);
    write(this.#speaker, run.answered_by ? `by ${run.answered_by}` : "");
    this.#answer.classList.toggle("remark", state === "running" && this.#isRemark);
    const text = { running: this.#streamed, done: withNames(run) }[state];
    const reason = text === undefined ? reasonOf(run, state) : "";
    this.#once("answer", [text, reason], () => this.#answer.replaceChildren(text === undefined ? reason : markdown(text)));
    const files = (state === "done" && run.media) || [];
    const effects = effectsToTell(run, state);
    arrange(this.element, [
      this.#heading,
      this.#answer,
      files.length > 0 && this.#once("files", files.map((file) => file.reference), () => fileList(files, this.#loadMedia)),
      effects.length > 0 && this.#once("effects", effects, () => effectList(effects)),
      this.#desk && run.resumable && this.#once("resume", [], () => attempt("Try to go on", "resume", () => this.#desk.resume())),
    ].filter(Boolean));
  }

  /** Makes a part again only if its content has changed. */
  #once(name, content, make) {
    const key = JSON.stringify(content);
    if (this.#drawn[name]?.key !== key) this.#drawn[name] = { key, made: make() };
    return this.#drawn[name].made;
  }
}

function stateOf({ status, stopped }) {
  if (status === "failed") return stopped ? "stopped" : "failed";
  return { running: "running", waiting: "held", answered: "done" }[status] ?? "unfinished";
}

/** A file's reference means nothing to a reader. It ends in a name that needs no escape, if the file has one. */
function withNames({ value = "", media = [] }) {
  const longestFirst = media.map((file) => file.reference).sort((a, b) => b.length - a.length);
  return longestFirst.reduce((text, reference) => text.replaceAll(reference, reference.split("/")[3] ?? "(attached)"), value);
}

function reasonOf(run, state) {
  if (state === "stopped" || run.stopped) return "The run was stopped.";
  return { failed: run.message, unfinished: "The run has not finished." }[state] ?? "";
}

/** A run that has answered, or simply waits for an approval, warns only of effects that are unknown. */
function effectsToTell({ effects = [], stopped }, state) {
  const unknown = effects.filter((call) => call.state === "unknown");
  if (state === "running") return [];
  return state === "done" || (state === "held" && !stopped && unknown.length === 0) ? unknown : effects;
}

function effectList(effects) {
  const item = ({ tool, arguments: given, state }) =>
    el("li", { "data-state": state }, el("span", { class: "state" }, EFFECTS[state] ?? "called"), " ", el("code", {}, el("strong", {}, tool), ` ${visible(given)}`));
  return el("div", { class: "effects" },
    el("p", {}, "It had already made these calls. Asking again may repeat them."),
    el("ul", {}, ...effects.map(item)));
}
