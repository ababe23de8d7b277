import { get, scope } from "../api.js";
import { counted, h, url } from "../dom.js";
import { saveButton } from "../entries.js";
import { answerExports } from "../exporting.js";
import { attested, changed, meter, notice, origin, quote, suggestions, summary } from "../parts.js";

function reasons(found, open) {
  const pushes = Object.entries(found ?? {});
  const largest = Math.max(1, ...pushes.map(([, push]) => Math.abs(push)));
  const row = ([name, push]) => [
    h("dt", {}, name),
    h(push < 0 ? "dd.against" : "dd", {}, meter(Math.abs(push) / largest, `${push < 0 ? "−" : "+"}${Math.abs(push).toFixed(1)}`, "Log-odds")),
  ];
  return pushes.length > 0 && h("details.reasons", { open },
    h("summary", {}, "Why it ranks here"),
    h("dl", {}, pushes.map(row)),
    h("p.faint", {}, "What each kind of evidence adds to its score, against its closest rivals."));
}

function candidate(found, place, state) {
  const [save, conflict] = saveButton(found.text, state);
  return h("li.card.candidate", {},
    h("div.answer", {},
      h("span.place", {}, place + 1),
      h("h3", { lang: state.to }, found.text),
      origin(found.origin),
      h("span.figures", {}, attested(found, state), found.confidence !== null && meter(found.confidence)),
      save),
    conflict,
    h("p.faint", {}, found.alignment.map(({ source, target, by }) => `${source} → ${target || "—"} (${by})`).join(" · ")),
    found.unattested.length > 0 && h("p.warning", {}, `Built by analogy, and not in the corpus: ${found.unattested.join(", ")}`),
    found.examples.map((line) => quote(state.field ? { ...line, article: "" } : line, state.to)),
    reasons(found.reasons, place === 0));
}

function reading({ reading, compositionality, contexts }, { lang, to, pos }) {
  const posOf = (lemma) => contexts?.find(({ word }) => word === lemma)?.pos ?? pos;
  const sketchOf = (word) => h("a", { href: url("/bilingual", { word, pos: posOf(word), lang, to }), lang }, word);
  const fact = (name, value) => value && [h("dt", {}, name), h("dd", {}, value)];
  const context = ({ word, relation, role, collocates }) => collocates.length > 0 && [
    h("h4", {}, h("b", { lang }, word), ` as ${role} of ${relation}`),
    h("p", { lang }, collocates.join(", ")),
  ];
  return reading && h("div.card.reading", {},
    h("h3", {}, "How it was read"),
    h("dl", {},
      fact("Head", sketchOf(reading.head)),
      fact("Dependent", reading.dependent && sketchOf(reading.dependent)),
      fact("Relation", reading.relation && h("code", {}, reading.relation)),
      fact("Literal", compositionality !== null && meter(compositionality, undefined, "Compositionality"))),
    contexts?.map(context));
}

export default {
  title: "Translate",
  lead: "Ranked translations of a word or a phrase, with the evidence for each.",
  needsPair: true,
  takesWord: true,
  takesField: true,
  action: "Translate",
  fields: [
    { name: "q", label: "Expression", placeholder: "A word or a phrase" },
    { name: "context", label: "Its sentence (optional)", placeholder: "Helps to choose a sense", optional: true },
  ],
  empty: ["Type an expression", "Words that belong together work best: an adjective and its noun, a verb and its object, a term."],

  async render(state) {
    if (!state.q) return null;
    const asked = { expression: state.q, context: state.context, pos: state.pos, explain: true, ...scope(state) };
    const result = await get("translate", asked);
    if (!result.candidates.length) {
      const related = result.related.length ? ` Related terms, which are not translations: ${result.related.join(", ")}.` : "";
      return notice("No translation", `“${result.expression}”. ${result.message}${related}`, suggestions(result.suggestions, (q) => changed(state, { q })));
    }
    return [
      summary([h("span.word", { lang: state.lang }, result.expression), " ", h("span.about", {}, counted(result.candidates.length, "translation"))], answerExports("translate", asked)),
      result.message && h("p.warning", {}, result.message),
      h("div.beside", {},
        h("ol.stack", {}, result.candidates.map((found, place) => candidate(found, place, state))),
        reading(result, state)),
    ];
  },
};
