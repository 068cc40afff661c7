// Starts the page's parts, and keeps the state in step with the address and the server.
import { currentAddress, NEW_CHAT, takeToken } from "./address.js";
import * as api from "./api.js";
import { startComposer } from "./composer.js";
import { startControls } from "./controls.js";
import { startConversations } from "./conversations.js";
import { ignoreStrayClicks, keepFocus } from "./focus.js";
import { startInbox } from "./inbox.js";
import { byId, write } from "./dom.js";
import { goTo, showAddress } from "./screen.js";
import { onUpdate, state, update } from "./state.js";
import { checkTokens, offerToken } from "./tokens.js";
import { toolList } from "./tools.js";
import { startTranscript } from "./transcript.js";
import { startUnlock } from "./unlock.js";

const BEAT = 1000;
const BEATS_BETWEEN_LOOKS = 4;

const lists = [startConversations(), startInbox()];
const loadLists = () => Promise.all(lists.map((load) => load()));
let isStale = true; // the server may have restarted, or may see this tab as someone else
let drawn = {};

/** Asks the server for what may have changed. */
async function refresh() {
  try {
    await checkTokens();
    update({ offline: false });
    const whole = isStale;
    isStale = state.locked;
    if (state.locked) return;
    await Promise.all([whole && describeAgent(), loadLists().then(() => state.screen.refresh({ whole }))]);
  } catch (error) {
    isStale = true;
    update(error instanceof api.NoReply ? { offline: true } : { notice: error.message });
  }
}

function refreshAll() {
  isStale = true;
  return refresh();
}

async function describeAgent() {
  const [agent, tools] = await Promise.all([api.agent(), api.tools()]);
  update({ agent, tools });
}

/** The next look waits for this one, so a slow store is not asked ever more. */
async function watch() {
  for (let beat = 0; ; beat++) {
    const isUrgent = state.offline || (!state.locked && state.screen.turns.some((turn) => turn.isBehind));
    if (beat === 0 || (!document.hidden && (isUrgent || beat % BEATS_BETWEEN_LOOKS === 0))) await refresh();
    await new Promise((resolve) => setTimeout(resolve, BEAT));
  }
}

function followAddress() {
  const token = takeToken(state.screen?.address ?? NEW_CHAT);
  const offered = token === undefined ? null : offerToken(token);
  if (currentAddress() !== state.screen?.address) showAddress();
  offered?.then(refreshAll);
}

/** What the forgotten token gave access to leaves the page with it. */
function startAfresh() {
  update({ chats: { ...state.chats, items: [] }, inbox: { ...state.inbox, items: [] }, tools: [] });
  showAddress();
  refreshAll();
}

function draw({ agent, tools, screen, offline, notice, showsMenu, inbox }) {
  const before = drawn;
  drawn = { screen, tools: JSON.stringify(tools), stage: `${screen.lastRun?.id} ${screen.lastRun?.status}` };
  document.title = [screen.title, agent?.id, "Tenon"].filter(Boolean).join(" · ");
  write(byId("agent"), agent?.id ?? "Tenon");
  write(byId("description"), agent?.description ?? "");
  byId("offline").hidden = !offline;
  byId("trouble").hidden = !notice;
  write(byId("trouble").firstElementChild, notice);
  write(byId("menu"), inbox.items.length > 0 ? `Menu (${inbox.items.length})` : "Menu");
  byId("menu").setAttribute("aria-expanded", showsMenu);
  document.body.classList.toggle("menu", showsMenu);
  byId("tools").hidden = tools.length === 0;
  if (drawn.tools !== before.tools) byId("tools").replaceChildren(...toolList(tools, api.callTool));
  // The lists show how runs stand, so they need not wait for the next look.
  if (screen === before.screen && screen.lastRun && drawn.stage !== before.stage) loadLists();
}

/** Its own handler, since a link to the address that is shown fires no event, and must still close the menu. */
function openLink(event) {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const address = link.hash.slice(1);
  if (address === currentAddress()) update({ showsMenu: false });
  else goTo(address);
  byId(address === NEW_CHAT ? "question" : "transcript").focus();
}

onUpdate(draw);
startUnlock({ onKept: refreshAll, onForgotten: startAfresh });
startControls({ onDeleted: loadLists });
startComposer();
startTranscript();
keepFocus();
ignoreStrayClicks();
document.querySelector("nav").addEventListener("click", openLink);
byId("menu").addEventListener("click", () => update({ showsMenu: !state.showsMenu }));
byId("trouble").lastElementChild.addEventListener("click", () => update({ notice: "" }));
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("hashchange", followAddress);
followAddress();
watch();
