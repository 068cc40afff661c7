// What acts on the screen as a whole: Stop, Delete, and the way from a run to its chat.
import { chatAddress, NEW_CHAT } from "./address.js";
import * as api from "./api.js";
import { byId, write } from "./dom.js";
import { goTo } from "./screen.js";
import { onUpdate, state, update } from "./state.js";

const runningOn = (screen) => screen.turns.findLast((turn) => turn.run.status === "running");

export function startControls({ onDeleted }) {
  byId("stop").addEventListener("click", stop);
  byId("delete").addEventListener("click", () => askToDelete(true, "deleting"));
  byId("keep").addEventListener("click", () => askToDelete(false, "about"));
  byId("delete-now").addEventListener("click", () => remove().then(onDeleted));
  onUpdate(draw);
}

function draw({ screen }) {
  const chat = screen.runId && screen.lastRun?.conversation;
  const mayDelete = Boolean(screen.chatId) && screen.yours && !["running", "waiting"].includes(screen.lastRun?.status);
  byId("about").hidden = !screen.lastRun;
  write(byId("title"), screen.title);
  byId("whole-chat").hidden = !chat;
  byId("whole-chat").href = `#${chat ? chatAddress(chat) : NEW_CHAT}`;
  byId("delete").hidden = !mayDelete || screen.asksToDelete;
  byId("deleting").hidden = !mayDelete || !screen.asksToDelete;
  byId("working").hidden = !runningOn(screen);
}

async function stop() {
  const turn = runningOn(state.screen);
  if (!turn?.isShown) return;
  update({ notice: "" });
  try {
    turn.compare(await api.stop(turn.run.id));
  } catch (error) {
    update({ notice: `${error instanceof api.NoReply ? "The run may still be going on." : "The run was not stopped."} ${error.message}` });
  }
}

function askToDelete(asks, focus) {
  state.screen.asksToDelete = asks;
  update();
  byId(focus).focus();
}

async function remove() {
  const { screen } = state;
  if (!screen.isShown || !screen.asksToDelete) return;
  askToDelete(false, "about");
  try {
    await api.deleteChat(screen.chatId);
    if (screen.isShown) goTo(NEW_CHAT, { replace: true });
  } catch (error) {
    update({ notice: `${error instanceof api.NoReply ? "The chat may still be there." : "The chat was not deleted."} ${error.message}` });
  }
}
