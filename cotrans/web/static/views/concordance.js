import { get } from "../api.js";
import { counted, h, whole } from "../dom.js";
import { wordField } from "../groups.js";
import { articleLink, changed, marked, notice, posName, quote, summary, switcher } from "../parts.js";

const PAGE = 25;
// Two marks further apart than this would leave no room for their context.
const LONGEST_NODE = 32;

function inContext(line, lang) {
  const [start, firstEnd] = line.marks[0] ?? [0, 0];
  const lastEnd = line.marks.at(-1)?.[1] ?? 0;
  const end = lastEnd - start > LONGEST_NODE ? firstEnd : lastEnd;
  return h("li", { lang, title: line.text },
    h("span.left", {}, h("span", {}, marked(line, 0, start))),
    h("span.right", {}, marked(line, start, end), marked(line, end)),
    articleLink(line, lang));
}

function pages(found, offset, state) {
  const link = (text, to) => h("a.button", { href: changed(state, { offset: to || null }) }, text);
  const last = offset + found.lines.length;
  const capped = !found.has_more && found.collocate && last < found.count;
  return h("p.further", {},
    offset > 0 && link("Previous", Math.max(offset - PAGE, 0)),
    h("span.faint", {}, `Lines ${whole(offset + 1)} to ${whole(last)}`, capped && ", the last that the store keeps for this pair"),
    found.has_more && link("Next", offset + PAGE));
}

export default {
  title: "Concordance",
  lead: "A word, or two linked words, in the corpus's own sentences.",
  takesWord: true,
  action: "Search",
  fields: [wordField, { name: "collocate", label: "Linked to (optional)", placeholder: "Its modifier, object, verb…", optional: true }],
  keeps: ["layout"],
  empty: ["Type a word", "Every form of it is found. A second word keeps the sentences in which the two are linked."],

  async render(state) {
    if (!state.word) return null;
    const { word, collocate, lang, pos, collocate_pos, relation, role, layout = "kwic" } = state;
    const offset = Number(state.offset ?? 0);
    const found = await get("concordance", { word, collocate, lang, pos, collocate_pos, relation, role, offset, top: PAGE });
    if (!found.lines.length) return notice("No lines", "The store keeps no further sentence for this.");
    const words = [found.word, found.collocate].filter(Boolean).map(({ lemma }) => lemma).join(" + ");
    const about = `${found.relation ?? posName(found.word.pos)} · ${counted(found.count, "occurrence")}`;
    const lines = found.lines.map((line) => (layout === "kwic" ? inContext(line, lang) : h("li", {}, quote(line, lang))));
    return [
      summary(
        [h("span.word", { lang }, words), " ", h("span.about", {}, about)],
        switcher("Show", { kwic: "Aligned", sentences: "Sentences" }, layout, (value) => changed(state, { layout: value }))),
      h(layout === "kwic" ? "ol.card.lines.kwic" : "ol.card.lines", {}, lines),
      pages(found, offset, state),
    ];
  },
};
