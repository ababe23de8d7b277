import { get } from "../api.js";
import { h, whole } from "../dom.js";
import { cards, concordanceOf, minCount, slotsAsked, wordField } from "../groups.js";
import { headword, summary, table } from "../parts.js";

function contrasts({ words }, group, state) {
  const side = (found, at) => {
    const href = concordanceOf(words[at], group, found, state);
    return h("td.number", {}, found.counts[at]
      ? h("a", { href, title: `Concordance of ${words[at].lemma} with ${found.collocate}` }, whole(found.counts[at]), h("span.score", {}, found.logdice[at]?.toFixed(1) ?? ""))
      : h("span.faint", {}, "0", h("span.score", {}, "–")));
  };
  const row = (found) =>
    h(found.lean > 0 ? "tr.first" : "tr.second", { "--lean": Math.abs(found.lean) },
      h("td", { lang: state.lang }, found.collocate), side(found, 0), side(found, 1));
  return table("table.contrasts", ["Count, logDice", ...words.map(({ lemma }) => `#${lemma}`)], group.contrasts.map(row));
}

export default {
  title: "Sketch difference",
  lead: "Which collocates go with one of two near-synonyms, and which with both.",
  takesWord: true,
  action: "Compare",
  fields: [wordField, { name: "other", label: "Compared with", placeholder: "A word of the same kind" }],
  empty: ["Type two words", "Give two nouns, two verbs or two adjectives. The thesaurus suggests pairs."],

  async render(state) {
    if (!state.word || !state.other) return null;
    const found = await get("difference", { first: state.word, second: state.other, ...slotsAsked(state, { groups: 9, top: 12 }) });
    const [first, second] = found.words;
    return [
      summary(
        [headword(first, state.lang), h("span.about", {}, " against "), headword(second, state.lang)],
        minCount(found, state),
        h("span.legend", {}, first.lemma, h("span.scale"), second.lemma)),
      cards("div.grid", found, state, (group) => contrasts(found, group, state)),
    ];
  },
};
