// One turn: the question, the steps, the calls that wait for a person, and the answer. It is updated in place.
import { arrange, el, visible, write } from "./dom.js";
import { fileList } from "./files.js";
import { HoldCard } from "./holds.js";
import { OutcomeView } from "./outcome.js";
import { StepsView } from "./steps.js";

export class RunView {
  #desk;
  #loadMedia;
  #steps;
  #outcome;
  #cards = new Map();
  #stage = "";
  #files = null;
  #asked = el("p", { class: "asked", dir: "auto" });
  #from = el("span", { class: "quiet from" });
  #request = el("div", { class: "request" }, this.#asked, this.#from);
  element = el("div", { class: "run" });

  /** Without a desk it is a trace, in which nothing can be decided. */
  constructor({ desk, loadText, loadMedia } = {}) {
    this.#desk = desk;
    this.#loadMedia = loadMedia;
    this.#steps = new StepsView({ loadText, loadMedia, showSteps: () => desk?.showSteps(), whole: !desk });
    this.#outcome = new OutcomeView(desk, loadMedia);
    this.element.append(this.#request, this.#steps.element, this.#outcome.element);
  }

  /** Takes any frame of /v1/runs/ID/events. */
  take({ reset, step, piece, remark, run, now }) {
    if (reset) [this.#steps, this.#outcome].forEach((view) => view.reset());
    if (step) this.#steps.addStep(step);
    if (piece) this.#outcome.addPiece(piece);
    if (remark) this.#outcome.endRemark();
    if (run) this.#update(run, now);
  }

  tick() {
    this.#steps.tick();
  }

  #update(run, now) {
    this.#drawRequest(run);
    this.#steps.update(run, now);
    this.#outcome.update(run);
    const cards = (run.holds ?? []).map((hold) => {
      if (!this.#cards.has(hold.id)) this.#cards.set(hold.id, new HoldCard(this.#desk));
      const card = this.#cards.get(hold.id);
      card.update(hold);
      return card.element;
    });
    arrange(this.element, [this.#request, this.#steps.element, ...cards, this.#outcome.element]);
    // A card that comes or is decided moves the others.
    const stage = `${run.status} ${run.holds?.map((hold) => hold.state)}`;
    if (stage !== this.#stage) this.#cards.forEach((card) => card.rest(run.status === "running"));
    this.#stage = stage;
  }

  #drawRequest({ input, requester, attachments = [] }) {
    write(this.#asked, input ?? "");
    write(this.#from, requester ? `from ${visible(requester)}` : "");
    if (attachments.length > 0 && !this.#files) {
      this.#files = fileList(attachments, this.#loadMedia);
      this.#asked.after(this.#files);
    }
  }
}
