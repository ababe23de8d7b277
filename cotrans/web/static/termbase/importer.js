// Import a file: show what it would do, let the user choose its columns, then save it.

import { post, reporting, scope } from "../api.js";
import { announce, counted, fill, h, whole } from "../dom.js";
import { table } from "../parts.js";

// What needs a decision comes first.
const ACTIONS = { conflict: "in conflict", skipped: "skipped", changed: "to change", added: "to add", unchanged: "saved already" };
const SHOWN_OF_EACH = 200;

/** Return the file chooser, and the place for its preview. */
export function importer(state, store, onimported) {
  const panel = h("div.slot");
  let file, asked, found;
  let latest = 0;
  const send = (more) => post("termbase/import", file, { ...scope(state), ...asked, ...more });

  async function preview(changes) {
    const turn = ++latest;
    Object.assign(asked, changes);
    panel.querySelector(".primary")?.setAttribute("disabled", "");
    const answer = await send({ dry_run: true }).catch((error) => ({ error }));
    if (turn !== latest) return;
    if (!answer.error) found = answer;
    else if (answer.error.suggestions.length) found = { ...found, columns: answer.error.suggestions };
    const focused = panel.contains(document.activeElement) && document.activeElement.name;
    fill(panel, h("section.card.import", { "aria-label": "Import preview" },
      h("h3", {}, `Import ${asked.name}`),
      found.columns.length > 1 && columnChoice(),
      answer.error ? h("p.warning", { role: "alert" }, answer.error.message) : outcome(answer.report),
      h("p.tools", {}, !answer.error && confirmation(answer.report), h("button", { onclick: close }, "Cancel"))));
    if (focused) panel.querySelector(`[name=${focused}]`)?.focus();
  }

  function columnChoice() {
    const chosen = asked.source_column ? [asked.source_column, asked.target_column] : found.chosen;
    const options = (number) => found.columns.map((name, at) =>
      h("option", { value: at + 1, selected: at + 1 === Number(number) }, `${at + 1}: ${name.slice(0, 40)}`));
    const field = (name, lang, number) =>
      h("label.field.narrow", {},
        h("span", {}, `${store.languages[lang] ?? lang} column`),
        h("select", { name }, !number && h("option", { value: "" }, "Choose"), options(number)));
    function onchange({ currentTarget: { elements: { source_column, target_column, header } } }) {
      if (!source_column.value || !target_column.value) return;
      preview({ source_column: source_column.value, target_column: target_column.value, header: header.checked });
    }
    return h("form.tools", { onchange },
      field("source_column", state.lang, chosen[0]),
      field("target_column", state.to, chosen[1]),
      h("label", {}, h("input", { type: "checkbox", name: "header", checked: asked.header ?? found.header }), " The first row is a header"));
  }

  function outcome({ lines, notices }) {
    const groups = Object.keys(ACTIONS).map((action) => [action, lines.filter((line) => line.action === action)]).filter(([, own]) => own.length);
    const row = ({ place, action, entry, detail }) =>
      h(`tr.is-${action}`, {}, h("td", {}, place), h("td", {}, ACTIONS[action]), h("td", {}, entry, detail && h("div.faint", {}, detail)));
    const rows = groups.map(([, own]) => [
      own.slice(0, SHOWN_OF_EACH).map(row),
      own.length > SHOWN_OF_EACH && h("tr", {}, h("td.faint", { colspan: 3 }, `and ${whole(own.length - SHOWN_OF_EACH)} more`)),
    ]);
    const onchange = ({ target }) => preview({ overwrite: target.checked });
    return [
      notices.map((text) => h("p.warning", {}, text)),
      h("p.totals", {}, groups.map(([action, own]) => `${whole(own.length)} ${ACTIONS[action]}`).join(" · ")),
      h("div.scrolling", { tabindex: 0 }, table("table", ["Where", "Result", "Entry"], rows)),
      (asked.overwrite || groups[0]?.[0] === "conflict") && h("label", {},
        h("input", { type: "checkbox", name: "overwrite", checked: asked.overwrite, onchange }),
        " In a conflict, overwrite the saved entry"),
    ];
  }

  function confirmation({ lines, revision }) {
    const size = lines.filter(({ action }) => action === "added" || action === "changed").length;
    const onclick = reporting(async () => {
      try {
        await send({ revision });
      } catch (error) {
        if (error.status === 409) await preview();
        throw error;
      }
      close();
      announce(`Imported ${counted(size, "term")}`);
      await onimported();
    });
    return h("button.primary", { onclick, disabled: !size }, `Import ${counted(size, "term")}`);
  }

  function close() {
    latest++;
    fill(panel);
  }

  const onchange = reporting(async ({ target }) => {
    const [picked] = target.files;
    if (!picked) return;
    // A copy, so that what is imported is what was previewed.
    file = new Blob([await picked.arrayBuffer()]);
    [asked, found] = [{ name: picked.name }, { columns: [], chosen: [], header: true }];
    target.value = "";
    await preview();
  });
  const chooser = h("label.button.file", {}, "Import a file", h("input", { type: "file", accept: ".csv,.tsv,.txt,.tab,.utf8,.xlsx,.tbx,.xml", onchange }));
  return [chooser, panel];
}
