// One run on a screen. Its stream says what is drawn; other news of it makes the stream start again.
import * as api from "./api.js";
import { Desk } from "./desk.js";
import { el } from "./dom.js";
import { RunView } from "./run.js";
import { update } from "./state.js";

const gistOf = (run) => JSON.stringify([run.status, run.updated, run.resumable, run.holds.map((hold) => hold.state)]);

export class Turn {
  isBehind = false; // its stream broke off
  #stream = null;
  #isClosed = false;

  constructor(run, screen) {
    const { id } = run;
    Object.assign(this, { run, screen });
    this.view = new RunView({
      desk: new Desk(this),
      loadText: (path, part) => api.text(id, path, part),
      loadMedia: (reference) => api.media(id, reference),
    });
    this.element = el("article", { class: "turn", "data-run": id, tabindex: -1 }, this.view.element);
    this.redraw();
  }

  get isShown() {
    return !this.#isClosed && this.screen.isShown;
  }

  redraw() {
    this.view.take({ run: this.run });
  }

  /** Shows the run as a reply has it, and what comes of it. */
  goOn(run) {
    if (this.#isClosed) return;
    this.#take({ run });
    this.follow();
  }

  async follow() {
    if (this.#isClosed) return;
    this.#stream?.abort();
    const stream = (this.#stream = new AbortController());
    let isWhole = false;
    try {
      for await (const frame of api.events(this.run.id, stream.signal)) {
        if (stream.signal.aborted) return;
        this.isBehind = false;
        this.#take(frame);
        if (frame.run) isWhole = frame.run.status !== "running";
      }
    } catch (error) {
      if (!(error instanceof api.NoReply || error instanceof api.Refusal)) reportError(error);
    }
    if (stream.signal.aborted) return;
    this.#stream = null;
    this.isBehind = !isWhole;
  }

  async look() {
    if (!this.#stream && (this.isBehind || this.run.status !== "answered")) this.compare(await api.run(this.run.id));
  }

  compare(run) {
    if (this.#stream) return;
    // Where no stream gets through, this is all the news that there is.
    if (this.isBehind) this.goOn(run);
    else if (gistOf(run) !== gistOf(this.run)) this.follow();
  }

  close() {
    this.#isClosed = true;
    this.#stream?.abort();
  }

  #take(frame) {
    this.view.take(frame);
    if (!frame.run) return;
    this.run = frame.run;
    update();
  }
}
