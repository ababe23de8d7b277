import { get } from "../api.js";
import { counted, h, url } from "../dom.js";
import { cards, concordanceOf, sketchTools, slotsAsked, wordField } from "../groups.js";
import { attested, headword, meter, origin, quote, summary, table } from "../parts.js";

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
      h("a.collocate", { href: url("/translate", { q: best.expression, lang, to }), lang: to, title: "Other translations" }, best.text),
      origin(best.origin),
      h("span.figures", {}, attested(best, state), meter(best.confidence))),
    quote(best.example, to),
  ];
  return h("tr", {}, h("td", {}, source), h("td", {}, target ?? h("span.faint", {}, "No translation: a word is too rare.")));
}

export default {
  title: "Bilingual sketch",
  lead: "Each collocation beside its translation, with evidence from two corpora that are not parallel.",
  needsPair: true,
  takesWord: true,
  action: "Sketch",
  fields: [wordField],
  keeps: ["sort"],
  empty: ["Type a word", "You see how its translation changes with the company that it keeps."],

  async render(state, store) {
    if (!state.word) return null;
    const asked = { word: state.word, to: state.to, sort: state.sort, ...slotsAsked(state, { groups: 4, top: 5 }) };
    const sketch = await get("sketch", asked);
    const columns = [state.lang, state.to].map((code) => store.languages[code] ?? code);
    const rows = (group) => group.collocations.map((found) => row(sketch, group, found, state));
    return [
      summary(headword(sketch.word, state.lang), sketchTools(sketch, state)),
      cards("div.stack", sketch, state, (group) => table("table.sides", columns, rows(group))),
    ];
  },
};
