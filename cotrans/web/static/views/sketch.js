import { get } from "../api.js";
import { h, url, whole } from "../dom.js";
import { cards, concordanceOf, SCORES, sketchTools, slotsAsked, wordField } from "../groups.js";
import { headword, summary, table } from "../parts.js";

function collocations(sketch, group, state) {
  const score = state.sort && state.sort !== "count" ? state.sort : "logdice";
  const { lang, to } = state;
  const row = (found) =>
    h("tr", {},
      h("td", { lang },
        h("a.collocate", { href: concordanceOf(sketch.word, group, found, state), title: "Concordance" }, found.collocate),
        " ",
        h("span.surface", {}, found.surface)),
      h("td.number", {}, whole(found.count)),
      h("td.number", {}, found[score].toFixed(1)),
      h("td.jump", {}, h("a", {
        href: url("/sketch", { word: found.collocate, pos: found.collocate_pos, lang, to }),
        "aria-label": `Sketch of ${found.collocate}`,
        title: "Its own sketch",
      }, "›")));
  return table("table.collocations", ["Collocate", "#Count", `#${SCORES[score]}`, ""], group.collocations.map(row));
}

export default {
  title: "Word sketch",
  lead: "A word's collocates, relation by relation. Each leads to its concordance.",
  takesWord: true,
  action: "Sketch",
  fields: [wordField],
  keeps: ["sort"],
  empty: ["Type a word", "You get the words that modify it, the verbs that take it, and the phrases that it forms."],

  async render(state) {
    if (!state.word) return null;
    const sketch = await get("sketch", { word: state.word, sort: state.sort, ...slotsAsked(state, { groups: 9, top: 10 }) });
    return [
      summary(headword(sketch.word, state.lang), sketchTools(sketch, state)),
      cards("div.grid", sketch, state, (group) => collocations(sketch, group, state)),
    ];
  },
};
