import { get } from "../api.js";
import { h, url, whole } from "../dom.js";
import { answerExports } from "../exporting.js";
import { wordField } from "../groups.js";
import { changed, headword, meter, notice, otherReadings, suggestions, summary, switcher, table } from "../parts.js";

/** A context comes as "(*, mod, heavy|pesado/ADJ)", with the words in the order of the pair. */
function contexts(names, { lang }, among, store) {
  const codes = store.pairs.map((pair) => pair.split("-")).find((pair) => pair.includes(lang) && (among === lang || pair.includes(among)));
  const shown = new Map(names.map((name) => {
    const [head, relation, dependent] = name.slice(1, -1).split(", ");
    const both = (head === "*" ? dependent : head).replace(/\/[A-Z|]+$/, "").split("|");
    const word = [...new Set([lang, among])].map((code) => both[codes.indexOf(code)]).join(" / ");
    return [`${word} ${relation}`, [h("span.context", { title: name }, word, " ", h("code", {}, relation)), " "]];
  }));
  return [...shown.values()];
}

function row(found, neighbour, state, among, store) {
  const { lang, to } = state;
  const { lemma, pos } = neighbour;
  const compare = among === lang && found.lemma &&
    h("a", { href: url("/difference", { word: found.lemma, other: lemma, pos, lang, to }), "aria-label": `Compare with ${lemma}` }, "Compare");
  return h("tr", {},
    h("td", {}, h("a.collocate", { href: url("/sketch", { word: lemma, pos, lang: among, to: among === lang ? to : lang }), lang: among }, lemma),
      neighbour.opposite && [" ", h("span.badge.caution", {}, "likely opposite")]),
    h("td", {}, meter(neighbour.similarity, neighbour.similarity.toFixed(2), "Similarity")),
    h("td.number.optional", {}, whole(neighbour.count)),
    h("td.optional", {}, contexts(neighbour.contexts, state, among, store)),
    h("td.number", {}, compare, neighbour.listed && h("span.badge", {}, "dictionary")));
}

export default {
  title: "Thesaurus",
  lead: "The words that are used most like a word, in its own language or in the other.",
  takesWord: true,
  takesField: true,
  action: "Look up",
  fields: [{ ...wordField, placeholder: "A word or a term" }],
  empty: ["Type a word", "You get its nearest words, and the contexts that they share with it."],

  async render(state, store) {
    if (!state.word) return null;
    const { word, pos, lang, to } = state;
    const among = state.among ?? lang;
    const asked = { field: state.field, word, pos, lang, to: among, top: 20 };
    const found = await get("similar", asked);
    const others = otherReadings(found.other_readings, found.lemma ?? word, state);
    if (!found.neighbours.length) {
      return notice("No neighbours", found.fallback ?? "The word is too rare.", others, suggestions(found.suggestions, (word) => changed(state, { word })));
    }
    const languages = Object.fromEntries([lang, to].map((code) => [code, store.languages[code]]));
    return [
      summary(
        headword({ lemma: found.lemma ?? found.word, pos: found.pos }, lang),
        others,
        switcher("Neighbours in", languages, among, (code) => changed(state, { among: code })),
        answerExports("similar", asked)),
      found.fallback && h("p.warning", {}, found.fallback),
      h("div.card", {}, table("table.neighbours", ["Word", "Similarity", "#Count", "Shared contexts", ""],
        found.neighbours.map((neighbour) => row(found, neighbour, state, among, store)))),
    ];
  },
};
