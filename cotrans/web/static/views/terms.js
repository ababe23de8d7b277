import { post, reporting, scope } from "../api.js";
import { announce, counted, h, url, whole } from "../dom.js";
import { corrections, entryEditor } from "../entries.js";
import { changed, exports, meter, notice, quote, summary, switcher, table } from "../parts.js";

// A document is too long for a URL, and too private. It stays with the tab, also over a reload.
const pasted = () => sessionStorage.getItem("document") ?? "";
const LONGEST = 2_000_000;
const LARGEST_FILE = 50_000_000;
const ENDINGS = ".txt,.md,.markdown,.html,.htm,.xhtml,.docx,.odt,.pdf,.xlf,.xliff,.sdlxliff,.mqxliff,.mxliff,.po,.pot";
let skipped = [];

async function textOf(file, lang) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is over 50 MB. Use the command: cotrans glossary`);
  const { paragraphs } = await post("document", file, { name: file.name, lang });
  return paragraphs.join("\n\n");
}

/** The files' text goes into the box, where it can be read and edited. */
function uploader() {
  const onchange = reporting(async ({ target }) => {
    const { form } = target;
    const files = [...target.files];
    const [lang] = form.languages.value.split(" ");
    const [texts, faults] = [[], []];
    for (const file of files) {
      await textOf(file, lang).then((text) => texts.push(text), (error) => faults.push(error.message));
    }
    target.value = "";
    if (!texts.length) return faults.length && announce(faults.join(" "));
    form.document.value = texts.join("\n\n");
    form.requestSubmit();
    skipped = faults;
  });
  return h("label.button.file", {}, "Upload files", h("input", { type: "file", multiple: true, accept: ENDINGS, onchange }));
}

function row(found, state) {
  const { lang, to } = state;
  const ranked = found.confidence !== null && !found.accepted;
  return h("tr", {},
    h("td", {},
      h("a.collocate", { href: url("/translate", { q: found.term, lang, to }), lang }, found.term),
      (found.acronym ?? found.long_form) && h("span", { lang }, ` (${found.acronym ?? found.long_form})`),
      quote(found.example, lang)),
    h("td.number", { "data-label": "Here" }, whole(found.count)),
    h("td.number", { "data-label": "Corpus" }, whole(found.corpus_count)),
    h("td.number", { "data-label": "Keyness" }, found.keyness.toFixed(1)),
    h("td", {}, ranked && meter(found.confidence)),
    h("td", {}, entryEditor(found, state)));
}

export default {
  title: "Document terms",
  lead: "The terms of your documents, the likeliest first. Accept or correct each translation.",
  needsPair: true,
  takesField: true,
  action: "Find terms",
  fields: [{ name: "document", label: "Document", placeholder: "Paste running text, up to 2 MB. Leave it empty for the terms of a field's own texts", optional: true, rows: 5, value: pasted }],
  controls: uploader,
  keeps: ["show", "top"],
  empty: ["Paste a text, or upload documents", "What you accept goes into the glossary, and Translate puts it first from then on. The document is not stored."],

  submit({ document }) {
    // One character past the limit is enough to be refused, and more might not fit.
    sessionStorage.setItem("document", document.slice(0, LONGEST + 1));
    skipped = [];
    return {};
  },

  async render(state) {
    if (!pasted() && !state.field) return null;
    const { show = "all", top = "50" } = state;
    const asked = { document: pasted() || null, top, all: true, words: show === "all", ...scope(state) };
    const terms = await post("terms", asked);
    const columns = ["Term", "#Here", "#Corpus", "#Keyness", "Confidence", "Translation"];
    return [
      skipped.length > 0 && notice("Some files were skipped", skipped.join(" ")),
      summary(
        h("span.word", {}, counted(terms.length, "term")),
        switcher("Show", { all: "All", phrases: "Phrases" }, show, (value) => changed(state, { show: value })),
        switcher("Up to", { 50: "50", 200: "200", 500: "500", 2000: "2,000" }, top, (value) => changed(state, { top: value })),
        terms.length > 0 && exports("terms/export", {}, () => ({ ...asked, corrections: corrections(terms, state) }))),
      terms.length
        ? h("div.card", {}, table("table.terms", columns, terms.map((found) => row(found, state))))
        : notice("No key terms", "Nothing here is clearly commoner than in the corpus. Try a longer text."),
    ];
  },
};
