// A list of links that the server gives a page at a time.
import { arrange, byId, el, write } from "./dom.js";
import { onUpdate, state, update } from "./state.js";

/** Draws state[name] in the element of that id, and gives the function that reads it again. */
export function startList(name, { title, isOffered, fetchPage, addressOf, contentOf }) {
  const total = el("span", { class: "quiet" });
  const problem = el("p", { class: "error" });
  const entries = el("div", { class: "links" });
  const more = el("button", { type: "button", class: "plain small more" }, "Show more");
  let links = new Map();
  let loads = 0;

  // Every page that is shown is read again, since entries move from one to another.
  async function load() {
    const mine = ++loads;
    const items = new Map();
    let changes;
    try {
      let next;
      for (let page = 0; isOffered() && page < state[name].pages && (page === 0 || next); page++) {
        const reply = await fetchPage(next);
        reply.items.forEach((item) => items.set(item.id, item));
        next = reply.next;
      }
      changes = { items: [...items.values()], more: Boolean(next), problem: "" };
    } catch (error) {
      // A server that is away or locked is announced for the whole page.
      changes = { problem: error.status && error.status !== 401 ? error.message : "" };
    }
    if (mine === loads) update({ [name]: { ...state[name], ...changes } });
  }

  function linkTo(item) {
    const link = links.get(item.id)?.link ?? el("a", { class: "entry", href: `#${addressOf(item)}` });
    if (links.get(item.id)?.item !== item) {
      const content = el("span", {}, ...contentOf(item));
      if (!content.isEqualNode(link.firstChild)) link.replaceChildren(content);
    }
    link.setAttribute("aria-current", addressOf(item) === state.screen.address ? "page" : "false");
    return { item, link };
  }

  function draw() {
    const list = state[name];
    links = new Map(list.items.map((item) => [item.id, linkTo(item)]));
    arrange(entries, [...links.values()].map(({ link }) => link));
    write(total, `${list.items.length}${list.more ? " and more" : ""}`);
    write(problem, list.problem);
    more.hidden = !list.more;
    byId(name).hidden = list.items.length === 0 && !list.problem;
  }

  more.addEventListener("click", () => {
    state[name].pages++;
    load();
  });
  byId(name).append(el("div", { class: "heading" }, el("h2", {}, title), total), problem, entries, more);
  onUpdate(draw);
  return load;
}
