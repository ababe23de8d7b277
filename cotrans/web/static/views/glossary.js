import { get, reporting, scope } from "../api.js";
import { resolving } from "../conflicts.js";
import { announce, counted, fill, h, whole } from "../dom.js";
import { drafts } from "../drafts.js";
import { savePair } from "../entries.js";
import { exports, notice, summary } from "../parts.js";
import { conceptRow, deleteConcepts } from "../termbase/concept.js";
import { changeList } from "../termbase/history.js";
import { importer } from "../termbase/importer.js";

const PAGE = 50;
const MOST_SELECTED = 50_000;

function newEntry(state, onsaved) {
  const [typed, slot] = [drafts("new", state), h("div.slot")];
  const field = (name, label, lang) =>
    h("label.field", {}, h("span", {}, label), h("input", { name, lang, required: true, maxlength: 250, autocomplete: "off", autocapitalize: "none" }));
  const values = () => Object.fromEntries(new FormData(form));

  async function write(conflict) {
    const pair = values();
    await savePair(state, pair, conflict?.revision);
    if (JSON.stringify(pair) === JSON.stringify(values())) {
      form.reset();
      typed.set("", null);
      form.elements.term.focus();
    }
    await onsaved();
  }

  function oninput() {
    typed.set("", values());
    // The conflict was about other text.
    fill(slot);
  }

  const statuses = ["preferred", "admitted", "forbidden"].map((status) => h("option", {}, status));
  const form = h("form.card.new-entry", { onsubmit: reporting(() => resolving(slot, write)), oninput },
    field("term", "New term", state.lang),
    field("translation", "Its translation", state.to),
    h("label.field.narrow", {}, h("span", {}, "Status"), h("select", { name: "status" }, statuses)),
    h("button.primary", {}, "Add"),
    slot);
  for (const [name, value] of Object.entries(typed.get("") ?? {})) form.elements[name].value = value;
  return form;
}

export default {
  title: "Glossary",
  lead: "Your termbase. It serves both directions, and wins over the ranking wherever one of its terms occurs. Each field has its own.",
  needsPair: true,
  takesField: true,
  fields: [],

  async render(state, store) {
    let [offset, latest, page] = [0, 0, null];
    const [size, changes, selection, rows, slot] = [h("span.word"), h("div"), h("div.tools.selection"), h("div"), h("div.slot")];
    const list = { selected: new Map(), opened: new Set(), reload, onselect };
    const oninput = () => {
      // Nothing is deleted that the filter hides.
      list.selected.clear();
      turnTo(0).catch((error) => announce(error.message));
    };
    const filter = h("input", { type: "search", placeholder: "Filter", "aria-label": "Filter the entries", oninput });
    const fetchPage = (range) => get("termbase", { ...scope(state), containing: filter.value, ...range });

    function turnTo(start) {
      offset = start;
      return reload();
    }

    async function reload() {
      const turn = ++latest;
      const [found, history] = await Promise.all([fetchPage({ offset, top: PAGE }), get("termbase/history", { field: state.field })]);
      if (turn !== latest) return;
      if (offset > 0 && offset >= found.matching) return turnTo(Math.max(0, offset - PAGE));
      page = found;
      const { dataset: { control }, selectionStart, selectionEnd } = document.activeElement;
      fill(size, counted(page.total, "term"));
      fill(changes, changeList(history, state, reload, changes.querySelector("details")?.open));
      fill(rows, listing());
      showSelection();
      const same = control && document.querySelector(`[data-control="${CSS.escape(control)}"]`);
      if (same) same.focus({ preventScroll: true });
      if (same && typeof selectionStart === "number") same.setSelectionRange(selectionStart, selectionEnd);
    }

    function listing() {
      if (!page.total) return notice("No entries yet", "Add one above, import a file, or accept translations in Document terms or Translate.");
      if (!page.matching) return notice("No match", "No term, translation or note has that text.");
      const end = offset + page.concepts.length;
      const step = (text, start, disabled) =>
        h("button", { disabled, "data-control": text, onclick: reporting(() => turnTo(start)) }, text);
      return [
        h("div.card", {}, selection, slot, h("ol.concepts", {}, page.concepts.map((concept) => conceptRow(concept, state, store, list)))),
        page.matching > PAGE && h("p.further", {},
          step("Previous", offset - PAGE, !offset),
          h("span.faint", {}, `${whole(offset + 1)}–${whole(end)} of ${whole(page.matching)}`),
          step("Next", end, end >= page.matching)),
      ];
    }

    function onselect(concepts, chosen) {
      for (const concept of concepts) list.selected[chosen ? "set" : "delete"](concept.id, concept);
      rows.querySelectorAll(".concept .pick").forEach((box, at) => (box.checked = list.selected.has(page.concepts[at].id)));
      showSelection();
    }

    async function deleteSelected() {
      const { lines } = await deleteConcepts(state, [...list.selected.values()]);
      announce(`Removed ${counted(lines.length, "term")}`);
      await clearSelection();
    }

    function clearSelection() {
      list.selected.clear();
      return reload();
    }

    const wholePage = h("input.pick", { type: "checkbox", onchange: ({ target }) => onselect(page.concepts, target.checked) });
    const bulk = h("span.tools");
    fill(selection, h("label", {}, wholePage, "Select this page"), bulk);

    function showSelection() {
      const count = list.selected.size;
      const selectAll = reporting(async () => onselect((await fetchPage({ top: MOST_SELECTED })).concepts, true));
      const onclick = reporting(() => resolving(slot, deleteSelected, { keep: clearSelection, replace: () => null }));
      wholePage.checked = page.concepts.every(({ id }) => list.selected.has(id));
      fill(bulk, count > 0 && [
        h("button", { onclick }, `Delete ${whole(count)} selected`),
        count < page.matching && h("button.chip", { onclick: selectAll }, `Select all ${whole(Math.min(page.matching, MOST_SELECTED))}`),
      ]);
    }

    await reload();
    const [chooser, preview] = importer(state, store, reload);
    return [summary(size, filter, chooser, exports("glossary/export", scope(state))), preview, newEntry(state, reload), changes, rows];
  },
};
