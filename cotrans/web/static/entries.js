// The box in which a term's translation is accepted or corrected.

import { removeEntry, reporting, saveEntries } from "./api.js";
import { announce, h } from "./dom.js";

/** `entry` has term, translation, accepted and perhaps alternatives; it is kept up to date. */
export function entryEditor(entry, state, onchange) {
  const box = h("input", {
    value: entry.translation,
    lang: state.to,
    required: true,
    maxlength: 250,
    placeholder: "Type a translation",
    autocapitalize: "none",
    "aria-label": `Translation of ${entry.term}`,
    oninput: refresh,
  });
  const button = h("button");
  const remove = h("button.quiet", { type: "button", "aria-label": `Remove ${entry.term}`, onclick: reporting(drop) }, "Remove");
  const others = entry.alternatives?.map((text) => h("button.chip", { type: "button", lang: state.to, onclick: () => take(text) }, text));
  const form = h("form.entry", { onsubmit: reporting(save) }, box, button, remove, others?.length > 0 && h("span.chips", {}, others));

  function refresh() {
    const saved = entry.accepted && box.value === entry.translation;
    button.textContent = saved ? "✓ Saved" : box.value === entry.translation ? "Accept" : "Save";
    form.classList.toggle("saved", saved);
    remove.hidden = !entry.accepted;
    onchange?.();
  }

  function take(text) {
    box.value = text;
    refresh();
    box.focus();
  }

  async function save() {
    const typed = box.value;
    const [{ translation }] = await saveEntries(state, [{ term: entry.term, translation: typed }]);
    Object.assign(entry, { translation, accepted: true });
    if (box.value === typed) box.value = translation;
    refresh();
    announce(`Saved: ${entry.term} → ${translation}`);
  }

  async function drop() {
    await removeEntry(state, entry.term);
    entry.accepted = false;
    refresh();
    box.focus();
    announce(`Removed: ${entry.term}`);
  }

  refresh();
  return form;
}
