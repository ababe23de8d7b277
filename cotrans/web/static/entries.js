// The controls that accept or correct one translation, in Document terms and in Translate.

import { post, reporting, request, scope } from "./api.js";
import { resolving } from "./conflicts.js";
import { announce, h } from "./dom.js";
import { drafts } from "./drafts.js";

/** Save a pair, replacing nothing that was saved after `revision`. Return the new revision. */
export async function savePair(state, pair, revision = 0) {
  const { lines, revision: now } = await post("termbase/pair", { ...scope(state), ...pair, revision });
  const { action, detail } = lines.at(-1);
  const outcome = action === "unchanged" ? "Saved already" : "Saved";
  announce(`${outcome}${state.field ? ` in ${state.field}` : ""}: ${pair.term} → ${pair.translation}${detail && ` (${detail})`}`);
  return now;
}

/** The unsaved corrections of some terms, by term. */
export function corrections(terms, state) {
  const typed = drafts("translation", state);
  return Object.fromEntries(terms.map(({ term }) => [term, typed.get(term)?.text]).filter(([, text]) => text));
}

/** A candidate's button, and the place for its conflict. */
export function saveButton(translation, state) {
  const slot = h("div.slot");
  async function write(conflict) {
    await savePair(state, { term: state.q, translation }, conflict?.revision);
    for (const each of document.querySelectorAll(".candidate .save")) each.textContent = "Save to glossary";
    button.textContent = "✓ Saved";
  }
  const button = h("button.save", { onclick: reporting(() => resolving(slot, write)) }, "Save to glossary");
  return [button, slot];
}

/** `entry` is one of a document's terms. It is kept up to date. */
export function entryEditor(entry, state) {
  const typed = drafts("translation", state);
  const draft = typed.get(entry.term);
  // A correction rests on what was shown when it was typed.
  let revision = draft?.revision ?? entry.revision;
  const box = h("input", {
    value: draft?.text ?? entry.translation,
    lang: state.to,
    required: true,
    maxlength: 250,
    placeholder: "Type a translation",
    autocapitalize: "none",
    "aria-label": `Translation of ${entry.term}`,
    oninput: refresh,
  });
  const [button, slot] = [h("button"), h("div.slot")];
  const onremove = reporting(() => resolving(slot, drop, { replace: () => "Remove it" }));
  const remove = h("button.quiet", { type: "button", "aria-label": `Remove ${entry.term}`, onclick: onremove }, "Remove");
  const others = entry.alternatives?.map((text) => h("button.chip", { type: "button", lang: state.to, onclick: () => take(text) }, text));
  const onsubmit = reporting(() => resolving(slot, save));
  const form = h("form.entry", { onsubmit }, box, button, remove, others?.length > 0 && h("span.chips", {}, others), slot);

  function refresh() {
    const untouched = box.value === (entry.translation ?? "");
    typed.set(entry.term, untouched ? null : { text: box.value, revision });
    button.textContent = !untouched ? "Save" : entry.accepted ? "✓ Saved" : "Accept";
    form.classList.toggle("saved", untouched && entry.accepted);
    // It keeps its room, so that no button moves under the pointer.
    remove.classList.toggle("unseen", !entry.accepted);
  }

  function take(text) {
    box.value = text;
    refresh();
    box.focus();
  }

  async function save(conflict) {
    const pair = { term: entry.term, translation: box.value, pos: entry.accepted ? "" : entry.pos };
    revision = await savePair(state, pair, conflict?.revision ?? revision);
    Object.assign(entry, { translation: pair.translation, accepted: true });
    refresh();
  }

  async function drop(conflict) {
    const asked = { ...scope(state), term: entry.term, revision: conflict?.revision ?? revision };
    await request("glossary", asked, { method: "DELETE" });
    entry.accepted = false;
    refresh();
    box.focus();
    announce(`Removed: ${entry.term}`);
  }

  refresh();
  return form;
}
