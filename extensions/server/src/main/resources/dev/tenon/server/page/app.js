// Joins the views to the server. The views themselves know nothing of the network.
import * as api from "./api.js";
import { el } from "./dom.js";
import { inbox } from "./inbox.js";
import { RunView } from "./run.js";
import { toolList } from "./tools.js";

const byId = (id) => document.getElementById(id);
const approver = { name: "", nameIsFixed: false };
let running = null;
let shown = null; // the saved run on the page
let listed = null; // the inbox as it was last drawn, or null while it cannot be had

/** A link may bring the token after its #, which browsers send to no server. It leaves the address at once. */
function takeTokenFromLink() {
  const [, token] = /^#token=(.+)$/.exec(location.hash) ?? [];
  if (!token) return false;
  history.replaceState(null, "", location.pathname);
  api.useToken(token);
  return true;
}

async function load() {
  try {
    const [agent, tools] = await Promise.all([api.agent(), api.tools()]);
    document.title = `${agent.id} · Tenon`;
    byId("agent").textContent = agent.id;
    byId("description").textContent = agent.description;
    byId("tools").replaceChildren(...toolList(tools, api.callTool));
    byId("tools").hidden = tools.length === 0;
    byId("unlock").hidden = byId("trouble").hidden = true;
    await refreshInbox();
    if (location.hash) await open(location.hash.slice(1));
  } catch (error) {
    const locked = error.code === "unauthorized";
    byId("unlock").hidden = !locked;
    byId("trouble").textContent = locked ? "That is not the server's token." : error.message;
    byId("trouble").hidden = locked && !byId("token").value;
  }
}

async function ask(question) {
  const view = new RunView();
  show(view, null);
  setRunning(new AbortController());
  const clock = setInterval(() => view.tick(), 100);
  try {
    await api.ask(question, {
      onStep: (step) => view.addStep(step),
      onAnswer: (piece) => view.addAnswer(piece),
      onRemark: () => view.endRemark(),
      signal: running.signal,
    });
    view.finish();
  } catch (error) {
    view.fail(running.signal.aborted ? "You stopped the run." : reasonOf(error));
    if (error.runId) {
      // The run is kept, and asking again would make a second one.
      if (byId("question").value === question) byId("question").value = "";
      await refreshInbox();
      await open(error.runId);
    }
  } finally {
    clearInterval(clock);
    setRunning(null);
  }
}

/** A saved run is named in the address, so that a reload or a link finds it again. */
function show(view, run) {
  shown = run;
  history.replaceState(null, "", run ? `#${run.id}` : location.pathname);
  byId("trouble").hidden = true;
  byId("run").replaceChildren(view.element);
}

function showSaved(run) {
  const resumeButton = () => {
    const button = el("button", { type: "button", class: "plain resume" }, "Try to go on");
    button.addEventListener("click", () => decide(run, "resume", {}));
    return button;
  };
  show(RunView.of(run, { ...approver, resumeButton, decide: (verb, decision) => decide(run, verb, decision) }), run);
}

async function open(id) {
  await api.savedRun(id).then(showSaved, complain);
}

async function decide(run, verb, decision) {
  approver.name = decision.by ?? approver.name;
  byId("run").querySelectorAll(".decide button, .resume").forEach((button) => (button.disabled = true));
  byId("run").querySelector(".outcome").dataset.state = "running";
  byId("run").querySelector(".outcome h2").textContent = "Working";
  run.status = "deciding";
  try {
    const after = await api.decide(run.id, verb, decision);
    if (shown === run) showSaved(after);
  } catch (error) {
    if (shown === run) await open(run.id);
    complain(error);
  }
  await refreshInbox();
}

async function refreshInbox() {
  try {
    const list = await api.waiting();
    if (list.approver) Object.assign(approver, { name: list.approver, nameIsFixed: true });
    if (JSON.stringify(list) === listed) return;
    listed = JSON.stringify(list);
    byId("inbox").replaceChildren(...inbox(list, (id) => running || open(id)));
    byId("inbox").hidden = list.runs.length === 0;
  } catch (error) {
    // Only a server that is away is worth asking again.
    if (error.code) listed = null;
    if (error.code === "approver_token_needed") {
      byId("token").placeholder = "To approve calls, give the approvers' token";
      byId("token").value = "";
      byId("unlock").hidden = false;
    }
  }
}

/** Follows a run that someone else may decide on. It is redrawn only if it changed, which spares what was typed. */
async function refreshRun() {
  const before = shown;
  const isOpen = () => shown === before && ["waiting", "unfinished"].includes(before?.status);
  const now = isOpen() && (await api.savedRun(before.id).catch(() => null));
  const gist = (run) => JSON.stringify([run.status, run.holds, run.steps.length]);
  if (now && isOpen() && gist(now) !== gist(before)) showSaved(now);
}

/** The next look waits for this one, so a slow store is never asked twice at once. */
function poll() {
  setTimeout(async () => {
    if (!document.hidden) await Promise.allSettled([listed !== null && refreshInbox(), refreshRun()]);
    poll();
  }, 4000);
}

function complain(error) {
  byId("trouble").textContent = reasonOf(error);
  byId("trouble").hidden = false;
}

function reasonOf(error) {
  return error instanceof api.ServerError ? error.message : `The connection failed: ${error.message}`;
}

function setRunning(controller) {
  running = controller;
  byId("send").hidden = controller !== null;
  byId("stop").hidden = controller === null;
}

byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!running) ask(byId("question").value);
});
byId("question").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    byId("ask").requestSubmit();
  }
});
byId("stop").addEventListener("click", () => running?.abort());
byId("unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  api.useToken(byId("token").value);
  load();
});
addEventListener("hashchange", () => takeTokenFromLink() && load());
takeTokenFromLink();
load().then(poll);
