// Draws the run that a trace holds.
import { bytesOf } from "./files.js";
import { RunView } from "./run.js";

const { run, steps, requests, files } = JSON.parse(document.getElementById("data").textContent);

/** Steps have their whole texts here, so only requests are asked for. Each is a chain of links, from its last message back. */
async function loadText(path) {
  const messages = [];
  for (let link = requests.links[requests.last[path]]; link; link = requests.links[link[0]]) messages.push(requests.messages[link[1]]);
  return JSON.stringify(messages.reverse());
}

async function loadMedia(reference) {
  if (!files[reference]) throw new Error("The trace had no room for this file. It is in the journal.");
  return new Blob([bytesOf(files[reference])]);
}

const view = new RunView({ loadText, loadMedia });
steps.forEach((step) => view.take({ step }));
view.take({ run });
document.title = `${run.agent} · Tenon trace`;
document.getElementById("agent").textContent = run.agent;
document.querySelector("main").append(view.element);
