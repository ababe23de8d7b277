import { get } from "../api.js";
import { h, url, whole } from "../dom.js";
import { cards, concordanceOf, layoutTools, picture, SCORES, sketchTools, slotsAsked, wordField } from "../groups.js";
import { headword, summary, table } from "../parts.js";

function collocations(sketch, group, state) {
  const score = state.sort && state.sort !== "count" ? state.sort : "logdice";
  const { lang, to } = state;
  const row = (found) =>
    h("tr", {},
      h("td", { lang },
        h("a.collocate", { href: concordanceOf(sketch.word, group, found, state), title: "Concordance" }, found.collocate)),
      h("td.surface", { lang }, found.surface),
      h("td.number", {}, whole(found.count)),
      h("td.number", {}, found[score].toFixed(1)),
      h("td.jump", {}, h("a", {
        href: url("/sketch", { word: found.collocate, pos: found.collocate_pos, lang, to }),
        "aria-label": `Sketch of ${found.collocate}`,
        title: "Its own sketch",
      })));
  return table("table.collocations", ["Collocate", "Commonest wording", "#Count", `#${SCORES[score]}`, ""], group.collocations.map(row));
}

export default {
  title: "Word sketch",
  lead: "A word's collocates, relation by relation. Each leads to its concordance.",
  takesWord: true,
  takesField: true,
  action: "Sketch",
  fields: [wordField],
  keeps: ["sort", "show"],
  empty: ["Type a word", "You get the words that modify it, the verbs that take it, and the phrases that it forms."],

  async render(state) {
    if (!state.word) return null;
    const asked = { field: state.field, word: state.word, sort: state.sort, ...slotsAsked(state, { groups: 10, top: 10 }) };
    const sketch = await get("sketch", asked);
    return [
      summary(headword(sketch.word, state.lang), sketchTools(sketch, state), layoutTools("sketch", asked, state)),
      state.show === "picture" && sketch.groups.length
        ? picture("sketch", asked, `The strongest collocates of ${sketch.word.lemma}, as a wheel. The tables have the same figures.`)
        : cards("div.grid", sketch, state, (group) => collocations(sketch, group, state)),
    ];
  },
};
