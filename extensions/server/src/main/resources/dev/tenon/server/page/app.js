// Joins the views to the server. The views themselves know nothing of the network.
import * as api from "./api.js";
import { RunView } from "./run.js";
import { toolList } from "./tools.js";

const byId = (id) => document.getElementById(id);
let running = null;

async function load() {
  try {
    const [agent, tools] = await Promise.all([api.agent(), api.tools()]);
    document.title = `${agent.id} · Tenon`;
    byId("agent").textContent = agent.id;
    byId("description").textContent = agent.description;
    byId("tools").replaceChildren(...toolList(tools, api.callTool));
    byId("tools").hidden = tools.length === 0;
    byId("unlock").hidden = byId("trouble").hidden = true;
  } catch (error) {
    const locked = error.code === "unauthorized";
    byId("unlock").hidden = !locked;
    byId("trouble").textContent = locked ? "That is not the server's token." : error.message;
    byId("trouble").hidden = locked && !byId("token").value;
  }
}

async function ask(question) {
  const view = new RunView();
  byId("run").replaceChildren(view.element);
  setRunning(new AbortController());
  const clock = setInterval(() => view.tick(), 100);
  try {
    await api.ask(question, {
      onStep: (step) => view.addStep(step),
      onAnswer: (piece) => view.addAnswer(piece),
      signal: running.signal,
    });
    view.finish();
  } catch (error) {
    view.fail(running.signal.aborted ? "You stopped the run." : reasonOf(error));
  } finally {
    clearInterval(clock);
    setRunning(null);
  }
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
load();
