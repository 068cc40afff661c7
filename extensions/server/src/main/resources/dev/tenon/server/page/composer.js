// The question that is being written. Each address has its own, and keeps it until the server has taken it.
import { chatAddress } from "./address.js";
import * as api from "./api.js";
import { contentOf, EXTENSIONS, refusalOf } from "./attachments.js";
import { byId, el, sizeOf, visible, write } from "./dom.js";
import { goTo } from "./screen.js";
import { onUpdate, state, update } from "./state.js";
import { randomKey, recall, remember } from "./storage.js";
import { checkTokens, tokensSettled } from "./tokens.js";

const BUSY = {
  running: "The agent is still working. Wait for its answer, or stop it.",
  waiting: "The last turn waits for a person. Settle it first, or start a new chat.",
};

const field = byId("question");
let drawnFiles;

export function startComposer() {
  byId("ask").addEventListener("submit", (event) => {
    event.preventDefault();
    ask();
  });
  field.addEventListener("input", () => edit(state.screen.address, { text: field.value }));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    byId("ask").requestSubmit();
  });
  takeFiles();
  onUpdate(draw);
}

function takeFiles() {
  const picker = byId("files");
  picker.accept = EXTENSIONS.join();
  byId("attach").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    attach(picker.files);
    picker.value = "";
  });
  field.addEventListener("paste", (event) => {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the text beside the text.
    if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    attach(files);
  });
  // Anywhere on the page, since the browser would leave it to show the file.
  for (const kind of ["dragover", "drop"]) {
    document.addEventListener(kind, (event) => {
      if (!event.dataTransfer.types.includes("Files") || event.target.type === "file") return;
      event.preventDefault();
      if (kind === "drop") attach(event.dataTransfer.files);
    });
  }
}

function draftAt(address) {
  if (!state.drafts.has(address)) {
    const key = recall(`key:${address}`) || randomKey();
    state.drafts.set(address, { text: recall(`draft:${address}`), key, files: [], problem: "", isSending: false });
  }
  return state.drafts.get(address);
}

/** Another question gets another key. The same one keeps it, so that sending it again cannot run it twice. */
function edit(address, changes) {
  const draft = Object.assign(draftAt(address), { key: randomKey(), problem: "" }, changes);
  remember(`draft:${address}`, draft.text);
  // Files do not outlast a reload, and without them it is another question.
  remember(`key:${address}`, draft.text && draft.files.length === 0 ? draft.key : "");
  update();
}

function attach(offered) {
  if (!takesQuestions(state.screen)) return update({ notice: "Files can be attached only in a chat of your own." });
  const files = [...draftAt(state.screen.address).files];
  const refusals = [];
  for (const file of offered) {
    const refusal = refusalOf(file, files);
    if (refusal) refusals.push(refusal);
    else files.push(file);
  }
  edit(state.screen.address, { files, problem: refusals.join("\n") });
}

async function ask() {
  const { screen } = state;
  const draft = draftAt(screen.address);
  const { text, files, key } = draft;
  if (!screen.isShown || draft.isSending || (!text.trim() && files.length === 0)) return;
  const busy = BUSY[screen.lastRun?.status];
  Object.assign(draft, { problem: busy ?? "", isSending: !busy });
  update();
  if (busy) return;
  try {
    await tokensSettled();
    const { conversation } = await api.ask(screen.isMissing ? null : screen.chatId, await contentOf(text, files), key);
    await showAsked(screen.address, chatAddress(conversation), { text, files });
  } catch (error) {
    if (error.status === 401) checkTokens().catch(() => {});
    draft.problem = error instanceof api.NoReply || error.status === 500
      ? `${error.message} The question may not have arrived. Ask it again as it is, and it will run only once.`
      : `The question was not asked. ${error.message}`;
  }
  draft.isSending = false;
  update();
}

/** What was added to the draft while it was on its way stays, as the start of the next question. */
async function showAsked(from, to, sent) {
  const { text, files } = draftAt(from);
  const rest = { text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text, files: files.filter((file) => !sent.files.includes(file)) };
  const isThere = state.screen.isShown && state.screen.address === from;
  edit(from, { text: "", files: [] });
  edit(isThere ? to : from, rest);
  if (isThere) await (from === to ? state.screen.load() : goTo(to));
}

/** Where the address names nothing, a question starts a new chat. */
function takesQuestions(screen) {
  return screen.isMissing || (!screen.runId && screen.yours);
}

function draw({ screen }) {
  const draft = draftAt(screen.address);
  // The reason to wait goes when the wait does.
  if (Object.values(BUSY).includes(draft.problem)) draft.problem = BUSY[screen.lastRun?.status] ?? "";
  byId("ask").hidden = !takesQuestions(screen);
  if (field.value !== draft.text) field.value = draft.text;
  field.placeholder = screen.lastRun ? "Ask a follow-up" : "Ask the agent";
  // Not disabled, which would drop the focus.
  byId("send").setAttribute("aria-disabled", draft.isSending || Boolean(BUSY[screen.lastRun?.status]));
  write(byId("refusal"), draft.problem);
  if (drawnFiles !== draft.files) byId("attached").replaceChildren(...draft.files.map((file) => chipOf(file, screen.address)));
  drawnFiles = draft.files;
}

function chipOf(file, address) {
  const remove = el("button", { type: "button", class: "plain", "aria-label": `Remove ${file.name}` }, "×");
  remove.addEventListener("click", () => edit(address, { files: draftAt(address).files.filter((other) => other !== file) }));
  return el("li", {}, el("bdi", {}, visible(file.name)), el("span", { class: "quiet" }, sizeOf(file.size)), remove);
}
