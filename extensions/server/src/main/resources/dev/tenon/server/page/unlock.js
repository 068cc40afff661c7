// The fields that take tokens.
import { byId, write } from "./dom.js";
import { onUpdate, state, update } from "./state.js";
import { forgetToken, offerToken } from "./tokens.js";

const FORMS = { asker: byId("unlock"), approver: byId("unlock-approver") };
let wasLocked = false;

export function startUnlock({ onKept, onForgotten }) {
  for (const [role, form] of Object.entries(FORMS)) {
    const field = form.querySelector("input");
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (!(await offerToken(field.value, role))) return field.select();
      field.value = "";
      onKept();
    });
    form.querySelector(".forget").addEventListener("click", () => {
      forgetToken(role);
      onForgotten();
    });
  }
  byId("show-tokens").addEventListener("click", () => {
    update({ showsTokens: !state.showsTokens, refusals: { asker: "", approver: "" } });
  });
  onUpdate(draw);
}

export function askForApproverToken() {
  update({ showsTokens: true });
  byId("approver-token").focus();
}

function draw({ tokens, refusals, locked, me, showsTokens }) {
  const applies = { asker: locked, approver: me?.approvals === "token" };
  for (const [role, form] of Object.entries(FORMS)) {
    const exists = applies[role] || tokens[role] || refusals[role];
    form.hidden = !exists || !(showsTokens || (role === "asker" && locked));
    form.toggleAttribute("data-kept", Boolean(tokens[role]));
    write(form.querySelector(".error"), refusals[role]);
  }
  byId("tokens").hidden = FORMS.asker.hidden && FORMS.approver.hidden;
  byId("show-tokens").hidden = byId("tokens").hidden && !applies.approver && !tokens.asker && !tokens.approver;
  byId("show-tokens").setAttribute("aria-expanded", !byId("tokens").hidden);
  // Not from under someone who types, or their words would go into the token.
  if (locked && !wasLocked && !document.activeElement.value) byId("token").focus();
  wasLocked = locked;
}
