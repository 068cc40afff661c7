// The server's routes. The token is kept in memory only.

let token = "";

export function useToken(text) {
  token = text.trim();
}

export class ServerError extends Error {
  constructor(body) {
    super(body.message);
    this.code = body.code;
    this.runId = body.run?.id;
  }
}

export async function agent() {
  return (await (await send("v1/models")).json()).data[0];
}

export async function tools() {
  return (await (await send("v1/tools")).json()).tools;
}

export async function callTool(name, argumentsJson) {
  return (await (await send(`v1/tools/${encodeURIComponent(name)}`, argumentsJson)).json()).value;
}

export async function waiting() {
  return (await send("v1/runs")).json();
}

export async function savedRun(id) {
  return (await send(`v1/runs/${encodeURIComponent(id)}?steps=true`)).json();
}

/** Decides on a call or just resumes, and gives the run as it is afterwards. */
export async function decide(id, verb, decision) {
  return (await send(`v1/runs/${encodeURIComponent(id)}/${verb}?steps=true`, JSON.stringify(decision))).json();
}

/** Runs the agent, handing over its steps and the pieces of its answer as they arrive. */
export async function ask(question, { onStep, onAnswer, onRemark, signal }) {
  const body = JSON.stringify({ input_message: question });
  const response = await send("v1/workflow/full?stream_answer=true", body, signal);
  let failing = false;
  for await (const line of linesOf(response)) {
    const [, field, value] = /^(\w+): (.*)$/s.exec(line) ?? [];
    if (field === "intermediate_data") {
      const frame = JSON.parse(value);
      onStep({ parent: frame.parent_id, payload: JSON.parse(frame.payload) });
    } else if (field === "event") {
      failing = value === "error";
    } else if (field === "data" && failing) {
      throw new ServerError(JSON.parse(value));
    } else if (field === "data") {
      const frame = JSON.parse(value);
      if (frame.remark) onRemark();
      else onAnswer(frame.value);
    }
  }
}

async function send(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  const response = await fetch(path, { method: body ? "POST" : "GET", headers, body, signal });
  if (response.ok) return response;
  const fallback = { message: `The server answered with status ${response.status}.` };
  throw new ServerError(await response.json().catch(() => fallback));
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop();
    yield* lines;
  }
}
