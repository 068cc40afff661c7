// What one address names. Each address gets a new screen, and a reply changes only the screen that asked for it.
import { currentAddress, NEW_CHAT, partsOf, setAddress } from "./address.js";
import * as api from "./api.js";
import { state, update } from "./state.js";
import { tokensSettled } from "./tokens.js";
import { Turn } from "./turn.js";

const GONE = "It may have been deleted or have expired, or it may be someone else's.";

/** Shows what the address names now. */
export function showAddress() {
  state.screen?.turns.forEach((turn) => turn.close());
  const screen = new Screen(currentAddress());
  update({ screen, showsMenu: false, notice: "" });
  return screen.load();
}

export function goTo(address, options) {
  setAddress(address, options);
  return showAddress();
}

class Screen {
  turns = [];
  title = "";
  yours = true;
  problem = "";
  isMissing = false;
  asksToDelete = false;
  #loads = 0;
  #listed; // the chat's entry in the list, when it was last loaded

  constructor(address) {
    Object.assign(this, { address, isLoaded: address === NEW_CHAT }, partsOf(address));
  }

  /** The address changes a moment before its event comes, so both are asked. */
  get isShown() {
    return state.screen === this && this.address === currentAddress();
  }

  get lastRun() {
    return this.turns.at(-1)?.run;
  }

  async load() {
    if (this.address === NEW_CHAT) return;
    const load = ++this.#loads;
    await tokensSettled();
    const reply = await this.#fetch().catch((error) => ({ error }));
    if (state.screen !== this || load !== this.#loads) return;
    if (reply.error) this.#fail(reply.error);
    else this.#take(reply);
    update();
  }

  /** Looks for what has happened elsewhere. A chat is read whole only if it may have changed. */
  async refresh({ whole }) {
    const listed = JSON.stringify(state.chats.items.find((chat) => chat.id === this.chatId));
    const isSomeoneElses = this.chatId && !this.yours; // and so not in the list, which tells of changes
    const mayHaveChanged = isSomeoneElses || listed !== this.#listed;
    this.#listed = listed;
    if (whole || mayHaveChanged || !this.isLoaded) return this.load();
    const open = this.turns.filter((turn) => turn.isBehind || turn.run.status === "waiting" || turn === this.turns.at(-1));
    await Promise.all(open.map((turn) => turn.look())).catch(() => this.load());
  }

  async #fetch() {
    if (!/^[\w-]{1,100}$/.test(this.chatId ?? this.runId)) throw new api.Refusal(404, {});
    return this.chatId ? api.chat(this.chatId) : { title: "One run", yours: false, runs: [await api.run(this.runId)] };
  }

  #take({ title, yours, runs }) {
    const known = new Map(this.turns.map((turn) => [turn.run.id, turn]));
    this.turns = runs.map((run) => known.get(run.id) ?? new Turn(run, this));
    Object.assign(this, { title, yours, isLoaded: true, isMissing: false, problem: "" });
    this.turns.forEach((turn, at) => {
      if (known.delete(turn.run.id)) turn.compare(runs[at]);
      else if (at === runs.length - 1 || ["running", "waiting"].includes(turn.run.status)) turn.follow();
    });
    known.forEach((gone) => gone.close());
  }

  #fail(error) {
    if (error.status !== 404) {
      this.problem = error.message;
      return;
    }
    this.turns.forEach((turn) => turn.close());
    const problem = `There is no such ${this.runId ? "run" : "chat"} here. ${GONE}`;
    Object.assign(this, { turns: [], title: "", isLoaded: true, isMissing: true, problem });
  }
}
