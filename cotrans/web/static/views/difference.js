import { get } from "../api.js";
import { h, url, whole } from "../dom.js";
import { cards, concordanceOf, layoutTools, minCount, picture, slotsAsked, wordField } from "../groups.js";
import { headword, summary, table } from "../parts.js";

function contrasts({ words }, group, state) {
  const side = (found, at) => {
    const link = { href: concordanceOf(words[at], group, found, state), title: `Concordance of ${words[at].lemma} with ${found.collocate}` };
    return [
      h("td.number", {}, found.counts[at] ? h("a", link, whole(found.counts[at])) : "0"),
      h("td.number.score", {}, found.logdice[at]?.toFixed(1) ?? "–"),
    ];
  };
  const sketchOf = (found) => url("/sketch", { word: found.collocate, pos: found.collocate_pos, lang: state.lang, to: state.to });
  const row = (found) =>
    h(found.lean > 0 ? "tr.first" : "tr.second", { "--lean": Math.abs(found.lean) },
      h("td", { lang: state.lang }, h("a", { href: sketchOf(found), title: "Its own sketch" }, found.collocate)), side(found, 0), side(found, 1));
  return table("table.contrasts", ["Collocate", ...words.flatMap(({ lemma }) => [`#${lemma}`, "#logDice"])], group.contrasts.map(row));
}

export default {
  title: "Sketch difference",
  lead: "Which collocates go with one of two near-synonyms, and which with both.",
  takesWord: true,
  takesField: true,
  action: "Compare",
  fields: [wordField, { name: "other", label: "Compared with", placeholder: "A word of the same kind" }],
  keeps: ["show"],
  empty: ["Type two words", "Give two nouns, two verbs or two adjectives. The thesaurus suggests pairs."],

  async render(state) {
    if (!state.word || !state.other) return null;
    const asked = { field: state.field, first: state.word, second: state.other, ...slotsAsked(state, { groups: 10, top: 12 }) };
    const found = await get("difference", asked);
    const [first, second] = found.words;
    return [
      summary(
        [headword(first, state.lang), h("span.about", {}, " against "), headword(second, state.lang)],
        minCount(found, state),
        h("span.legend", {}, first.lemma, h("span.scale"), second.lemma),
        layoutTools("difference", asked, state)),
      state.show === "picture" && found.groups.length
        ? picture("difference", asked, `The collocates of ${first.lemma} and ${second.lemma}, each placed between the two. The tables have the same figures.`)
        : cards("div.grid", found, state, (group) => contrasts(found, group, state)),
    ];
  },
};
