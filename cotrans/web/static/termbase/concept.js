// One entry of the Glossary view: its first term and translation, and a form for all the rest.

import { post, put, reporting, scope } from "../api.js";
import { resolving } from "../conflicts.js";
import { announce, fill, h, url } from "../dom.js";
import { drafts } from "../drafts.js";
import { POS_NAMES, posName } from "../parts.js";

const STATUSES = ["preferred", "admitted", "forbidden"];
const content = ({ terms, definition }) => JSON.stringify([terms, definition]);
const termsIn = (concept, lang) =>
  concept.terms.filter((term) => term.lang === lang).sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));

export async function deleteConcepts(state, concepts, conflict) {
  const named = concepts.map(({ id, revision }) => ({ id, revision: conflict?.revision ?? revision }));
  return post("termbase/delete", { ...scope(state), concepts: named });
}

/** `list` has the view's `selected` and `opened` entries, and `reload` and `onselect`. */
export function conceptRow(saved, state, store, list) {
  const typed = drafts("concept", state);
  // A draft keeps the revision that it was typed on, so that saving it can be refused as stale.
  const concept = typed.get(saved.id) ?? structuredClone(saved);
  const name = termsIn(saved, state.lang)[0].text;
  const [row, slot] = [h("li"), h("div.slot")];
  const save = h("button.save");
  const discard = h("button.quiet", { type: "button", onclick: reporting(forget) }, "Discard");

  function refresh() {
    const edited = content(concept) !== content(saved);
    typed.set(saved.id, edited ? concept : null);
    save.textContent = edited ? "Save" : "✓ Saved";
    row.classList.toggle("edited", edited);
    discard.classList.toggle("unseen", !edited);
  }

  async function forget() {
    typed.set(saved.id, null);
    await list.reload();
  }

  async function write(conflict) {
    const sent = content(concept);
    const changes = { changed: { revision: conflict?.revision }, removed: { id: 0 } }[conflict?.kind];
    const mine = { ...concept, ...changes, terms: concept.terms.filter((term) => term.text.trim()) };
    const report = await put("termbase/concept", { ...scope(state), concept: mine, homonym: conflict?.kind === "exists" });
    // What was typed during the request is a new draft, on top of this one.
    typed.set(saved.id, content(concept) === sent ? null : { ...concept, revision: report.revision });
    announce(`Saved: ${report.lines.at(-1).entry}`);
    await list.reload();
  }

  async function remove(conflict) {
    await deleteConcepts(state, [saved], conflict);
    list.selected.delete(saved.id);
    announce(`Removed: ${name}`);
    await forget();
  }

  function control(tag, record, field, label, attributes, ...children) {
    const oninput = ({ target }) => {
      record[field] = target.value;
      refresh();
    };
    const node = h(tag, { "aria-label": label, "data-control": `${saved.id} ${label}`, oninput, ...attributes }, children);
    node.value = record[field];
    return node;
  }

  const text = (term, label) =>
    control("input", term, "text", label, { lang: term.lang, maxlength: 250, autocapitalize: "none", placeholder: "Term" });
  const chooser = (term, field, label, options) =>
    control("select", term, field, label, {}, options.map(([value, shown]) => h("option", { value }, shown)));

  function side(lang, label) {
    const [first, ...others] = termsIn(concept, lang);
    const tag = (term) => h(`span.chip.${term.status}`, { lang, title: term.status }, term.text);
    return h("div.side", {},
      first && text(first, label),
      h("span.chips", {},
        first && first.status !== "preferred" && h(`span.badge.${first.status}`, {}, first.status),
        lang === state.lang && first?.pos && h("span.badge", {}, posName(first.pos)),
        others.filter((term) => term.text).map(tag),
        first?.note && h("span.faint.note", {}, first.note)));
  }

  function termFields(term, place) {
    const label = `${store.languages[term.lang] ?? term.lang} term ${place + 1}`;
    const tags = Object.entries({ "": "any class", [term.pos]: posName(term.pos) || "any class", ...POS_NAMES });
    const drop = reporting(() => redraw(() => concept.terms.splice(concept.terms.indexOf(term), 1)));
    return h("div.designation", {},
      text(term, label),
      chooser(term, "status", `Status of ${label}`, STATUSES.map((each) => [each, each])),
      chooser(term, "pos", `Part of speech of ${label}`, tags),
      control("input", term, "note", `Note on ${label}`, { placeholder: "Note" }),
      control("input", term, "example", `Example of ${label}`, { placeholder: "Example", lang: term.lang }),
      h("button.quiet", { type: "button", "aria-label": `Drop ${label}`, onclick: drop }, "×"));
  }

  function language(lang) {
    const blank = { lang, text: "", status: "admitted", pos: "", note: "", example: "" };
    const add = reporting(() => {
      redraw(() => concept.terms.push(blank));
      [...row.querySelectorAll(`.designation > input[lang=${lang}]:first-child`)].at(-1).focus();
    });
    const title = store.languages[lang] ?? lang;
    return h("fieldset", {},
      h("legend", {}, title),
      concept.terms.filter((term) => term.lang === lang).map(termFields),
      h("button.chip", { type: "button", onclick: add }, `+ ${title} term`));
  }

  function redraw(change) {
    change?.();
    const open = list.opened.has(saved.id);
    const toggle = reporting(() => {
      redraw(() => list.opened[open ? "delete" : "add"](saved.id));
      row.querySelector("[aria-expanded]").focus();
    });
    const onchange = ({ target }) => list.onselect([saved], target.checked);
    const replace = ({ kind }) => ({ exists: "Keep both entries", removed: "Add it again" })[kind] ?? "Replace with mine";
    const onsubmit = reporting(() => resolving(slot, write, { keep: forget, replace }));
    const onremove = reporting(() => resolving(slot, remove, { keep: list.reload, replace: () => "Remove it" }));
    fill(row, h("form.concept", { onsubmit },
      h("input.pick", { type: "checkbox", checked: list.selected.has(saved.id), "aria-label": `Select ${name}`, onchange }),
      open
        ? h("b.opened", { lang: state.lang }, name)
        : [side(state.lang, `Term ${name}`), side(state.to, `Translation of ${name}`)],
      h("div.actions", {},
        save,
        discard,
        h("button.quiet", { type: "button", "aria-expanded": String(open), "aria-label": `Details of ${name}`, onclick: toggle }, "Details"),
        h("a", { href: url("/translate", { q: name, lang: state.lang, to: state.to }), "aria-label": `Look up ${name}` }, "Look up"),
        h("button.quiet", { type: "button", "aria-label": `Remove ${name}`, onclick: onremove }, "Remove")),
      open && h("div.details", {},
        [state.lang, state.to].map(language),
        h("label.field", {}, h("span", {}, "Definition"), control("input", concept, "definition", "Definition"))),
      slot));
    refresh();
  }

  redraw();
  return row;
}
