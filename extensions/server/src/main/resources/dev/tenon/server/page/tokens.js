// The asker's token and the approvers'. Each is tested, kept and refused by itself.
import * as api from "./api.js";
import { codeOf } from "./dom.js";
import { state, update } from "./state.js";
import { recall, remember } from "./storage.js";

const LONGEST = 4000;
const WRONG = { asker: "That is not the server's token.", approver: "That is not the approvers' token." };
const STALE = {
  asker: "The server no longer takes the token that this tab had. Give its new one.",
  approver: "The server no longer takes the approvers' token that this tab had. Give its new one.",
};

for (const role of Object.keys(state.tokens)) state.tokens[role] = recall(`token:${role}`);

// One change at a time, so that the verdict on an old token cannot drop a new one.
let latest = Promise.resolve();
function inTurn(change) {
  const done = latest.then(change);
  latest = done.catch(() => {});
  return done;
}

/** Waits for a token that is being tested. */
export const tokensSettled = () => latest;

/** Asks the server who this tab is, and drops a token that has stopped working. */
export const checkTokens = () => inTurn(identify);

/** Keeps the token if the server takes it, and else says why not. A link's token comes with no role. */
export function offerToken(text, role) {
  return inTurn(async () => {
    const token = text.trim();
    const flaw = flawIn(token);
    try {
      // A server that needs no token lets any in, so only the approvers' can be meant.
      role ??= (await whoIs("")) || state.tokens.asker ? "approver" : "asker";
      const me = flaw ? null : await whoIs(token);
      if (!me || (role === "approver" && !me.approver)) return refuse(role, flaw ?? WRONG[role]);
      state.refusals[role] = "";
      keep(me.approver && me.approvals === "token" ? "approver" : "asker", token);
      update({ me, locked: false, showsTokens: Object.values(state.refusals).some(Boolean) });
      return true;
    } catch (error) {
      return refuse(role ?? "approver", `The token was not tested. ${error.message}`);
    }
  });
}

export function forgetToken(role) {
  keep(role, "");
  update({ me: state.me && { ...state.me, approver: state.me.approver && role !== "approver" } });
}

async function identify() {
  const role = state.tokens.approver ? "approver" : "asker";
  const token = state.tokens[role];
  const me = await whoIs(token);
  if (token !== state.tokens[role]) return identify();
  if (token && (!me || (role === "approver" && !me.approver))) {
    forgetToken(role);
    refuse(role, STALE[role]);
    return identify();
  }
  update({ me: me ?? state.me, locked: !me });
}

/** Null if the server does not let this token in. */
async function whoIs(token) {
  try {
    return await api.me(token);
  } catch (error) {
    if (error.status === 401) return null;
    throw error;
  }
}

function keep(role, token) {
  state.tokens[role] = token;
  state.refusals[role] = "";
  remember(`token:${role}`, token);
}

function refuse(role, why) {
  state.refusals[role] = why;
  update({ showsTokens: true });
  return false;
}

/** Why no header can carry the text, or null. */
function flawIn(token) {
  if (!token) return "The token is blank.";
  if (token.length > LONGEST) return `That is too long for a token: it has over ${LONGEST} characters.`;
  const [odd] = /[^!-~]/u.exec(token) ?? [];
  if (!odd) return null;
  const name = /\s/.test(odd) ? "a space or a line break" : /[‘-‟]/.test(odd) ? "a curly quote" : `the character ${codeOf(odd)}`;
  return `That has ${name}, which no token has. Copy the token alone, and try again.`;
}
