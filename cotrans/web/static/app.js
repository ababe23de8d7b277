// The router. A view's whole state is its URL's query, so every view can be linked to.

import { get, scope } from "./api.js";
import { announce, fill, h, url } from "./dom.js";
import { queryForm } from "./form.js";
import { failure, notice } from "./parts.js";
import { remember, remembered, workOf } from "./place.js";
import article from "./views/article.js";
import bilingual from "./views/bilingual.js";
import check from "./views/check.js";
import concordance from "./views/concordance.js";
import difference from "./views/difference.js";
import glossary from "./views/glossary.js";
import sketch from "./views/sketch.js";
import terms from "./views/terms.js";
import thesaurus from "./views/thesaurus.js";
import translate from "./views/translate.js";

const MENU = {
  "Two languages": { translate, bilingual, terms, glossary },
  "One language": { sketch, difference, thesaurus, concordance, check },
};
const VIEWS = Object.assign({ article }, ...Object.values(MENU));
const [menu, query, results] = ["views", "query", "results"].map((id) => document.getElementById(id));

let store = { languages: {}, pairs: [], fields: [] };
let latest = 0;
let shownUrl;

const here = () => location.pathname + location.search;
const scopeName = (state) => JSON.stringify(scope(state));

function go(address, { afresh = false } = {}) {
  remember({ scroll: scrollY });
  const work = afresh ? undefined : remembered().work;
  history[address === here() ? "replaceState" : "pushState"]({ work }, "", address);
  return show();
}

/** Fill in the languages that the URL leaves out, with ones that the store has. */
function currentState() {
  const state = Object.fromEntries(new URLSearchParams(location.search));
  const codes = Object.keys(store.languages);
  state.lang ||= codes.includes("en") ? "en" : codes[0];
  const partners = store.pairs
    .map((pair) => pair.split("-"))
    .filter((pair) => pair.includes(state.lang))
    .flat()
    .filter((code) => code !== state.lang);
  state.to ||= partners.includes("es") ? "es" : partners[0];
  return state;
}

function showMenu(current, state) {
  const work = workOf(VIEWS[current], state);
  remember({ work });
  const link = ([name, view]) => {
    const { word, pos, lang, to } = view.needsPair || state.lang === work.lang ? work : state;
    const carried = view.takesWord && { [view.fields[0].name]: word, pos: word && pos };
    return h("a", { href: url(`/${name}`, { ...carried, lang, to }), "aria-current": name === current && "page" }, view.title);
  };
  fill(menu, Object.entries(MENU).map(([title, views]) => [
    h("p", {}, title),
    Object.entries(views).map(link),
  ]));
}

async function content(view, state, unreadable) {
  if (unreadable) throw unreadable;
  if (!Object.keys(store.languages).length) {
    throw new Error("The store cannot be read: it lists no language. Was it moved or deleted?");
  }
  if (view.needsPair && !store.pairs.length) {
    return notice("No model yet", "This view needs two languages and a dictionary. Run cotrans build.");
  }
  return (await view.render(state, store)) ?? notice(...view.empty);
}

async function show() {
  const turn = ++latest;
  const { activeElement } = document;
  const control = results.contains(activeElement) && controlName(activeElement);
  const { scroll } = remembered();
  shownUrl = here();
  results.setAttribute("aria-busy", "true");
  if (results.dataset.scope !== scopeName(currentState())) fill(results);
  // A rebuild may have added a language.
  const unreadable = await get("store").then((found) => void (store = found), (error) => error);
  if (turn !== latest) return;

  const name = location.pathname.slice(1) || (store.pairs.length ? "translate" : "sketch");
  const [view, state] = [VIEWS[name], currentState()];
  if (results.dataset.view !== name) fill(results).dataset.view = name;
  results.dataset.scope = scopeName(state);
  document.title = [state.q ?? state.word, view.title, "cotrans"].filter(Boolean).join(" · ");
  showMenu(name, state);
  showForm(queryForm(view, state, store, (values) => go(url(`/${name}`, values), { afresh: values.lang !== state.lang })));

  const nodes = await content(view, state, unreadable).catch((error) => failure(error, state));
  if (turn !== latest) return;
  fill(results, nodes).removeAttribute("aria-busy");
  announce(results.querySelector("h2")?.textContent, { quietly: true });
  if (!query.contains(document.activeElement)) placeFocus(control);
  if (scroll !== undefined) scrollTo(0, scroll);
}

/** Replace the form, and leave the focus and the caret where they were. */
function showForm(form) {
  const { id, selectionStart, selectionEnd } = query.contains(document.activeElement) ? document.activeElement : {};
  fill(query, form);
  const field = id && document.getElementById(id);
  field?.focus({ preventScroll: true });
  field?.setSelectionRange?.(selectionStart, selectionEnd);
}

const controlName = (node) => node.dataset.control ?? (node.matches(".further a") && node.textContent);

/** Stay on the control that was used; else go to the results, or to the box that asks for some. */
function placeFocus(control) {
  const same = [...results.querySelectorAll("[data-control], .further a")].find((node) => controlName(node) === control);
  if (same) return same.focus({ preventScroll: true });
  scrollTo(0, 0);
  results.querySelector(".current")?.scrollIntoView({ block: "center" });
  const blank = [...query.querySelectorAll("[required]")].find((box) => !box.value);
  (blank ?? results).focus({ preventScroll: true });
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']:not([target])");
  if (link && !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey)) {
    event.preventDefault();
    go(link.getAttribute("href"));
  }
});

addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    query.querySelector("input, textarea")?.select();
  }
});

addEventListener("scrollend", () => results.ariaBusy || remember({ scroll: scrollY }));

// The skip link changes only the fragment.
addEventListener("popstate", () => here() === shownUrl || show());
show();
