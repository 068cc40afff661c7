// All that the page knows. Whoever changes it calls update(), and every part is drawn from it again.

export const state = {
  agent: null,
  tools: [],
  me: null, // the reply of /v1/me, once the server has let this tab in
  locked: false, // the server needs a token that this tab lacks
  offline: false,
  tokens: { asker: "", approver: "" },
  refusals: { asker: "", approver: "" },
  showsTokens: false,
  showsMenu: false,
  screen: null, // what the address names
  drafts: new Map(), // by address
  chats: { items: [], pages: 1, more: false, problem: "" },
  inbox: { items: [], pages: 1, more: false, problem: "" },
  notice: "",
};

const parts = [];

export function onUpdate(draw) {
  parts.push(draw);
}

export function update(changes = {}) {
  Object.assign(state, changes);
  parts.forEach((draw) => draw(state));
}
