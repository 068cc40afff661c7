// Draws the run that a trace holds.
import { RunView } from "./run.js";

const traced = JSON.parse(document.getElementById("data").textContent);
document.title = `${traced.agent} · Tenon trace`;
document.getElementById("agent").textContent = traced.agent;
document.querySelector("main").append(RunView.of(traced).element);
