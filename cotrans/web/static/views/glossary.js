import { direction, get, reporting, saveEntries } from "../api.js";
import { announce, counted, fill, h, url } from "../dom.js";
import { entryEditor } from "../entries.js";
import { exports, notice, summary, table } from "../parts.js";

const SHOWN = 200;

function row(entry, state, onchange) {
  const { lang, to } = state;
  return h("tr", {},
    h("td", {}, h("a.collocate", { href: url("/translate", { q: entry.term, lang, to }), lang }, entry.term)),
    h("td", {}, entryEditor(entry, state, onchange)));
}

function listing(entries, sought, state, onchange) {
  if (!entries.length) {
    return notice("No entries yet", "Add one above, or accept translations in Document terms or Translate.");
  }
  const matching = entries.filter(({ term, translation }) => `${term}\n${translation}`.toLowerCase().includes(sought.toLowerCase()));
  if (!matching.length) return notice("No match", "No term or translation has that text.");
  return [
    h("div.card", {}, table("table.glossary", ["Term", "Translation"], matching.slice(0, SHOWN).map((entry) => row(entry, state, onchange)))),
    matching.length > SHOWN && h("p.further.faint", {}, `The first ${SHOWN} are shown. Filter to find the others.`),
  ];
}

function newEntry(state, onsaved) {
  const field = (name, label, lang) =>
    h("label.field", {}, h("span", {}, label), h("input", { name, lang, required: true, maxlength: 250, autocomplete: "off", autocapitalize: "none" }));
  const onsubmit = reporting(async ({ target: form }) => {
    const [saved] = await saveEntries(state, [Object.fromEntries(new FormData(form))]);
    form.reset();
    form.elements.term.focus();
    await onsaved();
    announce(`Saved: ${saved.term} → ${saved.translation}`);
  });
  return h("form.card.new-entry", { onsubmit }, field("term", "New term", state.lang), field("translation", "Its translation", state.to), h("button.primary", {}, "Add"));
}

export default {
  title: "Glossary",
  lead: "Your own translations. They are kept in the store, and win over the ranking wherever their term occurs.",
  needsPair: true,
  fields: [],

  async render(state) {
    let entries;
    const [size, list] = [h("span.word"), h("div")];
    const filter = h("input", { type: "search", placeholder: "Filter", "aria-label": "Filter the entries", oninput: show });

    // A removed entry stays on the screen, so that it can be accepted again.
    const count = () => fill(size, counted(entries.filter((entry) => entry.accepted).length, "term"));

    function show() {
      fill(list, listing(entries, filter.value, state, count));
    }

    async function load() {
      entries = (await get("glossary", direction(state))).map((entry) => ({ ...entry, accepted: true }));
      count();
      show();
    }

    await load();
    return [summary(size, filter, exports("glossary/export", direction(state))), newEntry(state, load), list];
  },
};
