import { get } from "../api.js";
import { counted, h, url, whole } from "../dom.js";
import { answerExports } from "../exporting.js";
import { articleLink, changed, marked, notice, posName, quote, summary, switcher } from "../parts.js";

const [PAGE, MOST_EXPORTED] = [25, 10_000];
// Two marks further apart than this would leave no room for their context.
const LONGEST_NODE = 32;
const SORTS = { best: "Best", corpus: "Corpus", left: "Left", right: "Right", random: "Random" };
const ASKED = ["field", "word", "collocate", "lang", "pos", "collocate_pos", "relation", "role", "containing", "without", "sample", "seed", "sort"];

function inContext(line, lang) {
  const [start, firstEnd] = line.marks[0] ?? [0, 0];
  const lastEnd = line.marks.at(-1)?.[1] ?? 0;
  const end = lastEnd - start > LONGEST_NODE ? firstEnd : lastEnd;
  return h("li", { lang, title: line.text },
    h("span.left", {}, h("span", {}, marked(line, 0, start))),
    h("span.right", {}, marked(line, start, end), marked(line, end)),
    articleLink(line, lang));
}

/** A form that leads to the address that `address` makes of its values, as a link would. */
function linkForm(selector, label, address, ...children) {
  const link = h("a", { hidden: true });
  function onsubmit(event) {
    event.preventDefault();
    link.href = address(Object.fromEntries(new FormData(event.target)));
    link.click();
  }
  return h(selector, { onsubmit, "aria-label": label }, children, link);
}

function narrowing(state) {
  const field = (name, label, more) =>
    h("label.field", {}, h("span", {}, label),
      h("input", { name, value: state[name] ?? "", autocomplete: "off", autocapitalize: "none", "data-control": name, ...more }));
  const anotherSeed = changed(state, { seed: Number(state.seed ?? 0) + 1, offset: null });
  return linkForm("form.narrowing", "Filter the lines", (values) => changed(state, { ...values, offset: null }),
    field("containing", "Sentence has"),
    field("without", "Sentence lacks"),
    field("sample", "Random sample of", { type: "number", min: 1, placeholder: "all" }),
    h("button", { "data-control": "Apply" }, "Apply"),
    (state.sample || state.sort === "random") && h("a.button", { href: anotherSeed, "data-control": "Draw again" }, "Draw again"));
}

/** Without the index, `total` is unknown, and only the next page can be reached. */
function pages({ lines, total, has_more }, offset, state) {
  const address = (to) => changed(state, { offset: to || null });
  const link = (text, to) => h("a.button", { href: address(to), "data-control": text }, text);
  const count = Math.ceil(total / PAGE);
  const box = h("input", { type: "number", name: "page", min: 1, max: count, required: true, value: Math.floor(offset / PAGE) + 1, "data-control": "page" });
  return h("div.further", {},
    offset > 0 && [link("First", 0), link("Previous", Math.max(offset - PAGE, 0))],
    h("span.faint", {}, `Lines ${whole(offset + 1)} to ${whole(offset + lines.length)}`, total && ` of ${whole(total)}`),
    count > 1 && linkForm("form.page-number", "Go to a page", ({ page }) => address((page - 1) * PAGE),
      h("label", {}, "Page ", box, ` of ${whole(count)}`), h("button", { "data-control": "Go" }, "Go")),
    has_more && [link("Next", offset + PAGE), total && link("Last", (count - 1) * PAGE)]);
}

/** A long concordance is exported in parts. This is the part that holds the page. */
function exported({ total }, asked, offset) {
  const start = offset - (offset % MOST_EXPORTED);
  const part = `lines ${whole(start + 1)} to ${whole(Math.min(start + MOST_EXPORTED, total))}`;
  return [answerExports("concordance", { ...asked, offset: start, top: MOST_EXPORTED }), total > MOST_EXPORTED && h("span.faint", {}, part)];
}

function remark({ note, linked }, { lang, to }) {
  if (!linked) return note && h("p.remark", {}, note);
  const { count, ...pair } = linked;
  return h("p.remark", {}, "In any wording: ",
    h("a", { href: url("/concordance", { ...pair, lang, to }) }, `${pair.word} + ${pair.collocate}, ${counted(count, "occurrence")}`));
}

export default {
  title: "Concordance",
  lead: "A word, a phrase, two linked words or a CQL query, in the corpus's own sentences.",
  takesWord: true,
  takesField: true,
  action: "Search",
  fields: [
    { name: "word", label: "Word, phrase or CQL", placeholder: 'depend on, or [pos="ADJ"] [lemma="rain"]' },
    { name: "collocate", label: "Linked to (optional)", placeholder: "Its modifier, object, verb…", optional: true },
  ],
  keeps: ["layout", "sort"],
  empty: ["Type a word or a phrase", "Every form of it is found, unless it is in quotes. A second word keeps the sentences in which the two are linked."],

  async render(state) {
    if (!state.word) return null;
    const { lang, layout = "kwic", sort = "best" } = state;
    const asked = Object.fromEntries(ASKED.map((name) => [name, state[name]]));
    const offset = Number(state.offset ?? 0);
    const found = await get("concordance", { ...asked, offset, top: PAGE });
    const hasIndex = found.total !== null;
    const words = [found.word, found.collocate].filter(Boolean).map(({ lemma }) => lemma).join(" + ");
    const kind = found.relation ?? { phrase: "phrase", cql: "CQL" }[found.kind] ?? posName(found.word.pos);
    const kept = hasIndex && found.total !== found.count && ` · ${whole(found.total)} kept`;
    const lines = found.lines.map((line) => (layout === "kwic" ? inContext(line, lang) : h("li", {}, quote(line, lang))));
    const none = found.total === 0
      ? notice("No lines", "No sentence passes the filter.")
      : notice("No lines", "There are none this far on. ", h("a", { href: changed(state, { offset: null }) }, "Go to the first page."));
    return [
      summary(
        [h("span.word", { lang }, words), " ", h("span.about", {}, `${kind} · ${counted(found.count, "occurrence")}`, kept)],
        hasIndex && switcher("Sort by", SORTS, sort, (value) => changed(state, { sort: value, offset: null })),
        switcher("Show", { kwic: "Aligned", sentences: "Sentences" }, layout, (value) => changed(state, { layout: value })),
        exported(found, asked, offset)),
      remark(found, state),
      hasIndex && narrowing(state),
      lines.length ? [h(layout === "kwic" ? "ol.card.lines.kwic" : "ol.card.lines", {}, lines), pages(found, offset, state)] : none,
    ];
  },
};
