// Sends the decisions on one run, and says only what is known of how they fared.
import * as api from "./api.js";
import { visible } from "./dom.js";
import { verdictOn } from "./holds.js";
import { state, update } from "./state.js";
import { recall, remember } from "./storage.js";
import { checkTokens } from "./tokens.js";
import { askForApproverToken } from "./unlock.js";

const LOOK_AGAIN = 1000;
const inDoubt = new Map(); // by run: the error of a request whose fate is still being found out

export class Desk {
  #turn;
  #id;

  constructor(turn) {
    this.#turn = turn;
    this.#id = turn.run.id;
  }

  approver = () => ({
    may: Boolean(state.me?.approver),
    how: state.me?.approvals,
    name: state.me?.approver_name ?? recall("name"),
    nameIsFixed: Boolean(state.me?.approver_name),
  });

  decide = (verb, body) => {
    const { hold: id, by } = JSON.parse(body);
    if (by) remember("name", by);
    const holdIn = (run) => run.holds.find((hold) => hold.id === String(id));
    return this.#submit(verb, body, {
      what: "decision",
      nothing: "Nothing was decided.",
      newsIn: (run) => holdIn(run)?.state !== "waiting" && fateOf(holdIn(run)),
    });
  };

  resume = () => {
    const before = this.#turn.run;
    return this.#submit("resume", "{}", {
      what: "request",
      nothing: "The run was not resumed.",
      newsIn: (run) => (run.status !== before.status || run.updated !== before.updated) && "The run has gone on.",
    });
  };

  showSteps = () => this.#turn.follow();

  askForApproverToken = askForApproverToken;

  async #submit(verb, body, request) {
    if (!this.#turn.isShown) throw new Error(`${request.nothing} The address no longer names this run.`);
    update({ notice: "" });
    try {
      await this.#lookFirst(request);
      await this.#send(verb, body, request);
    } catch (error) {
      if (!this.#turn.isShown) update({ notice: `On the run that you left: ${error.message}` });
      if (error.cause?.status === 401 || error.cause?.status === 403) checkTokens().catch(() => {});
      throw error;
    }
  }

  /** A failed request does not tell whether it arrived. If this look fails, none has been sent. */
  async #lookFirst({ what, nothing, newsIn }) {
    const run = await api.run(this.#id).catch((cause) => {
      throw inDoubt.get(this.#id) ?? new Error(`${nothing} ${cause.message}${cause.status === 404 ? "" : " You can try again."}`, { cause });
    });
    if (newsIn(run)) throw new Error(this.#tell(run, `This ${what} was not sent. ${newsIn(run)}`));
  }

  async #send(verb, body, request) {
    const reply = await api.decide(this.#id, verb, body).catch((error) => error);
    if (!(reply instanceof Error)) return this.#turn.goOn(reply);
    if (reply instanceof api.NoReply || reply.status === 500) throw this.#doubt(reply, request);
    if (reply.status === 409 || reply.status === 410) {
      // Someone was quicker, or it was the browser, which may send a request again on a new connection.
      const run = await api.run(this.#id).catch(() => null);
      if (!run) throw this.#doubt(reply, request);
      if (request.newsIn(run)) throw new Error(this.#tell(run, `The server had its ${request.what} already. ${request.newsIn(run)}`));
    }
    throw Object.assign(new Error(`${request.nothing} ${reply.message}`, { cause: reply }), { fields: reply.fields });
  }

  #doubt(cause, request) {
    const failed = cause.status === 500 ? "server" : "connection";
    const error = new Error(`The ${failed} failed after the ${request.what} was sent, so it is not known whether it counted. The page is finding out.`);
    inDoubt.set(this.#id, error);
    error.later = this.#findOut(request).finally(() => inDoubt.delete(this.#id));
    return error;
  }

  async #findOut({ what, newsIn }) {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN));
      const run = await api.run(this.#id).catch((error) => error);
      if (run.status === 404) return this.#tell(null, `The server no longer has the run, so it cannot say what became of the ${what}.`);
      if (run instanceof Error) continue;
      if (newsIn(run)) return this.#tell(run, `The server answers again. ${newsIn(run)}`);
      const news = `The server answers again, and has no record of the ${what}. You can try again.`;
      return this.#turn.isShown ? news : this.#tell(null, news);
    }
  }

  /** For the whole page, since the card's own message goes with its buttons. */
  #tell(run, news) {
    if (run) this.#turn.goOn(run);
    update({ notice: this.#turn.isShown ? news : `On the run that you left: ${news}` });
    return news;
  }
}

function fateOf(hold) {
  const subject = hold?.question ? "The question" : `The call of ${hold?.tool ?? "the tool"}`;
  return hold?.decided_by ? `${subject} was ${verdictOn(hold)} by ${visible(hold.decided_by)}.` : `${subject} no longer waits.`;
}
