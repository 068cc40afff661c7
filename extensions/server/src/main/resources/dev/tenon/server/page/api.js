// The server's routes.
import { parseReply } from "./exact.js";
import { state } from "./state.js";
import { randomKey, recall, remember } from "./storage.js";

const PATIENCE = 20_000;
const PATIENCE_WITH_FILES = 120_000;
const LONGEST_SILENCE = 45_000; // An idle stream gets a comment every 15 seconds.

// Where the server knows no names, this says whose a conversation is.
const client = recall("client", "localStorage") || randomKey();
remember("client", client, "localStorage");

/** The server's own answer that it did not do what was asked. */
export class Refusal extends Error {
  constructor(status, body) {
    super(status === 401 ? "The server needs its token." : body.message);
    Object.assign(this, { status, code: body.code, fields: body.fields });
  }
}

/** No answer came from the server, so the request may or may not have reached it. */
export class NoReply extends Error {
  constructor(message = "The server cannot be reached.") {
    super(message);
  }
}

export const me = (token) => json("v1/me", { token });
export const agent = async () => (await json("v1/models")).data[0];
export const tools = async () => (await json("v1/tools")).tools;

export function callTool(name, body) {
  return json(`v1/tools/${encodeURIComponent(name)}`, { body, signal: null }).catch((error) => {
    throw error instanceof NoReply ? new NoReply("No reply came from the server, so it is not known whether the tool ran.") : error;
  });
}

export async function chats(cursor) {
  const page = await json(`v1/conversations${cursor ? `?${new URLSearchParams({ cursor })}` : ""}`);
  return { items: page.conversations, next: page.next_cursor };
}

export async function waiting(offset = 0) {
  const page = await json(`v1/runs?offset=${offset}`);
  return { items: page.runs, next: page.next_offset };
}

export const chat = (id) => json(chatPath(id));
export const deleteChat = (id) => send(chatPath(id), { method: "DELETE" });

/** With no id it starts a conversation. The same key again starts no second run. */
export function ask(id, content, key) {
  const body = JSON.stringify({ content, key });
  const signal = AbortSignal.timeout(typeof content === "string" ? PATIENCE : PATIENCE_WITH_FILES);
  return json(id ? `${chatPath(id)}/turns` : "v1/conversations", { body, signal });
}

export const run = (id) => json(runPath(id));
export const stop = (id) => json(`${runPath(id)}/stop`, { body: "{}" });
export const decide = (id, verb, body) => json(`${runPath(id)}/${verb}?wait=false`, { body });

export async function text(id, path, part) {
  return (await send(`${runPath(id)}/text?${new URLSearchParams({ path, part })}`)).text().catch(noReply);
}

export async function media(id, reference) {
  const response = await send(`${runPath(id)}/media?${new URLSearchParams({ reference })}`, { signal: AbortSignal.timeout(PATIENCE_WITH_FILES) });
  return response.blob().catch(noReply);
}

/** The frames of a run, from its start until it no longer runs. */
export async function* events(id, signal) {
  const silence = new AbortController();
  const unlessSilent = (promise) => {
    const timer = setTimeout(() => silence.abort(), LONGEST_SILENCE);
    return promise.finally(() => clearTimeout(timer));
  };
  const response = await unlessSilent(send(`${runPath(id)}/events`, { signal: AbortSignal.any([signal, silence.signal]) }));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { done, value } = await unlessSilent(reader.read()).catch(noReply);
    if (done) return;
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    yield* lines.filter((line) => line.startsWith("data:")).map((line) => parseReply(line.slice(5)));
  }
}

const chatPath = (id) => `v1/conversations/${encodeURIComponent(id)}`;
const runPath = (id) => `v1/runs/${encodeURIComponent(id)}`;

async function json(path, options) {
  return (await send(path, options)).text().then(parseReply).catch(noReply);
}

// The approvers' token also does all that the other does.
async function send(path, { body, method = body ? "POST" : "GET", token = state.tokens.approver || state.tokens.asker, signal = AbortSignal.timeout(PATIENCE) } = {}) {
  const headers = { "Content-Type": "application/json", "X-Tenon-Client": client };
  if (token) headers.Authorization = `Bearer ${token}`;
  const response = await fetch(path, { method, headers, body, signal }).catch(noReply);
  if (response.ok) return response;
  const error = await response.json().catch(() => null);
  // A gateway's JSON may have a code and a message too, but only the server gives them twice.
  if (error?.code && error.message && error.error?.message) throw new Refusal(response.status, error);
  const message = `A proxy answered for the server, with status ${response.status}.`;
  throw response.status < 500 ? new Refusal(response.status, { message }) : new NoReply(message);
}

function noReply() {
  throw new NoReply();
}
