// Draws the screen's turns, keeps what matters in view, and says what changed.
import { arrange, byId, write } from "./dom.js";
import { onUpdate, state } from "./state.js";

const WAITING = '[data-hold="waiting"]';
const TICK = 100;
const LONGEST_NEWS = 300;

const scroller = byId("transcript");
const turns = byId("turns");
let follows = true; // until the reader scrolls, points or types in the transcript
let drawn = {};

export function startTranscript() {
  for (const kind of ["wheel", "touchstart", "pointerdown", "keydown"]) {
    scroller.addEventListener(kind, () => (follows = false), { passive: true });
  }
  scroller.addEventListener("scroll", () => {
    follows ||= !turns.querySelector(WAITING) && scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 2;
  });
  const sizes = new ResizeObserver(keepInView);
  [turns, scroller].forEach((part) => sizes.observe(part));
  setInterval(tick, TICK);
  onUpdate(draw);
}

function draw({ screen, me, locked }) {
  const run = screen.lastRun;
  const now = {
    screen,
    approver: JSON.stringify(me),
    stage: `${run?.id} ${run?.status}`,
    holds: screen.turns.flatMap(({ run }) => waitingIn(run).map((hold) => `${run.id} ${hold.id}`)),
  };
  const before = drawn.screen === screen ? drawn : { holds: [] };
  drawn = now;
  arrange(turns, screen.turns.map((turn) => turn.element));
  turns.classList.toggle("yours", screen.yours);
  byId("hint").hidden = screen.turns.length > 0;
  write(byId("hint"), hintFor(screen, locked));
  if (now.approver !== before.approver) screen.turns.forEach((turn) => turn.redraw());
  if (now.stage !== before.stage && (!before.screen || run?.status === "running")) follows = true;
  const hasNewCard = now.holds.some((hold) => !before.holds.includes(hold));
  if (hasNewCard) presentCard();
  if (hasNewCard || now.stage !== before.stage) write(byId("news"), run ? newsOf(run) : "");
}

function hintFor(screen, locked) {
  if (locked) return "This server needs its token.";
  return screen.problem || (screen.isLoaded ? "Ask a question. The plan, each call and the answer appear here as they happen." : "Loading…");
}

/** Focus goes to the card itself, where no key decides anything, and never leaves a field that is in use. */
function presentCard() {
  follows = true;
  keepInView();
  const card = turns.querySelector(WAITING);
  const active = document.activeElement;
  const types = active.matches("input, textarea, select") && (active.id !== "question" || active.value !== "");
  if (!types) card?.focus({ preventScroll: true });
}

/** A card that waits is shown from its top, since that says what is decided. Otherwise the end is. */
function keepInView() {
  if (!follows) return;
  const card = turns.querySelector(WAITING);
  const margin = 8;
  scroller.scrollTop = card
    ? scroller.scrollTop + card.getBoundingClientRect().top - scroller.getBoundingClientRect().top - margin
    : scroller.scrollHeight;
}

function tick() {
  state.screen.turns.filter((turn) => turn.run.status === "running" && !turn.isBehind).forEach((turn) => turn.view.tick());
}

function waitingIn(run) {
  return run.holds.filter((hold) => hold.state === "waiting");
}

function newsOf(run) {
  const needs = (hold) => (hold.question ? `Question: ${hold.question}` : `${hold.tool} needs a decision.`);
  const news = {
    running: "Working.",
    waiting: waitingIn(run).map(needs).join(" "),
    answered: `Answer: ${run.value}`,
  }[run.status] ?? (run.stopped ? "Stopped." : `No answer. ${run.message ?? ""}`);
  return news.length > LONGEST_NEWS ? `${news.slice(0, LONGEST_NEWS)}…` : news;
}
