import { get } from "../api.js";
import { counted, h, url, whole } from "../dom.js";
import { answerExports } from "../exporting.js";
import { cards, concordanceOf, sketchTools, slotsAsked, wordField } from "../groups.js";
import { attested, changed, headword, meter, origin, quote, summary, table } from "../parts.js";

const PAGE = 20;
const DOUBTFUL = 0.4;

function row(sketch, group, found, state) {
  const { lang, to } = state;
  const best = found.translation;
  const count = h("a", { href: concordanceOf(sketch.word, group, found, state) }, counted(found.count, "occurrence"));
  const source = [
    h("div.answer", {},
      h("b", { lang }, best?.expression ?? found.surface),
      h("span.figures", {}, count, h("span.faint", {}, `logDice ${found.logdice.toFixed(1)}`))),
    quote(best?.source_example, lang),
  ];
  const target = best && [
    h("div.answer", {},
      h("a.collocate", { href: url("/translate", { q: best.expression, pos: group.role === "head" ? sketch.word.pos : found.collocate_pos, lang, to }), lang: to, title: "Other translations" }, best.text),
      origin(best.origin),
      best.confidence < DOUBTFUL && h("span.badge.caution", {}, "doubtful"),
      h("span.figures", {}, attested(best, state), meter(best.confidence))),
    quote(best.example, to),
  ];
  return h("tr", {}, h("td", {}, source), h("td", {}, target ?? h("span.faint", {}, "No faithful translation is known.")));
}

function pages({ offset }, { size, collocations }, state) {
  const link = (text, to) => h("a.button", { href: changed(state, { offset: to || null }) }, text);
  const last = offset + collocations.length;
  return h("p.further", {},
    offset > 0 && link("Previous", Math.max(offset - PAGE, 0)),
    h("span.faint", {}, `${whole(offset + 1)} to ${whole(last)} of ${whole(size)}`),
    last < size && link("Next", last));
}

export default {
  title: "Bilingual sketch",
  lead: "Each collocation beside its translation, with evidence from two corpora that are not parallel.",
  needsPair: true,
  takesWord: true,
  takesField: true,
  action: "Sketch",
  fields: [wordField],
  keeps: ["sort"],
  empty: ["Type a word", "You see how its translation changes with the company that it keeps."],

  async render(state, store) {
    if (!state.word) return null;
    const asked = { field: state.field, word: state.word, to: state.to, sort: state.sort, offset: state.offset, ...slotsAsked(state, { groups: 4, top: 5, page: PAGE }) };
    const sketch = await get("sketch", asked);
    const columns = [state.lang, state.to].map((code) => store.languages[code] ?? code);
    const rows = (group) => group.collocations.map((found) => row(sketch, group, found, state));
    return [
      summary(headword(sketch.word, state.lang), sketchTools(sketch, state), answerExports("sketch", asked)),
      cards("div.stack", sketch, state, (group) => [table("table.sides", columns, rows(group)), state.relation && pages(sketch, group, state)]),
    ];
  },
};
