// What the three kinds of sketch share: a card for each relation, and ways to see more.

import { h, url, whole } from "./dom.js";
import { answerExports } from "./exporting.js";
import { changed, notice, otherReadings, switcher } from "./parts.js";

export const SCORES = { logdice: "logDice", loglik: "Log-likelihood", ppmi: "PPMI", count: "Frequency" };
const [EVERY_COLLOCATE, MOST_GROUPS] = [1_000_000, 100];

export const wordField = { name: "word", label: "Word", placeholder: "A word, or an expression of a few" };

/** The API's parameters for the relations that a view shows. One relation alone is shown whole. */
export function slotsAsked({ lang, pos, relation, role, groups, min_count }, usual) {
  return { lang, pos, relation, role, min_count, groups: groups ?? usual.groups, top: relation ? (usual.page ?? EVERY_COLLOCATE) : usual.top };
}

export function concordanceOf(word, group, { collocate, collocate_pos }, { lang, to }) {
  const slot = { relation: group.relation, role: group.role };
  return url("/concordance", { word: word.lemma, collocate, pos: word.pos, collocate_pos, ...slot, lang, to });
}

export function minCount({ min_count }, state) {
  const choices = Object.fromEntries([1, 2, 3, 5, 10, min_count].map((count) => [count, `${count}`]));
  return switcher("Min. count", choices, `${min_count}`, (count) => changed(state, { min_count: count, offset: null }));
}

export const sketchTools = (sketch, state) => [
  otherReadings(sketch.other_readings, sketch.word.lemma, state),
  minCount(sketch, state),
  switcher("Sort by", SCORES, state.sort ?? "logdice", (sort) => changed(state, { sort, offset: null })),
];

export const layoutTools = (path, asked, state) => [
  switcher("Show", { tables: "Tables", picture: "Picture" }, state.show ?? "tables", (show) => changed(state, { show })),
  answerExports(path, asked, ["csv", "xlsx", "svg"]),
];

export const picture = (path, asked, alt) => h("img.card.picture", { src: url(`/api/${path}.svg`, asked), alt });

export function cards(selector, found, state, body) {
  if (!found.groups.length) return notice("No collocates", "The corpus has the word, but no pair of it is common enough. Try a lower minimum count.");
  const card = (group) =>
    h("section.card", {},
      h("h3", {}, group.heading, h("code", {}, group.relation)),
      body(group),
      !state.relation && (group.has_more ?? group.size > group.collocations.length) &&
        h("a.more", { href: changed(state, { relation: group.relation, role: group.role }) },
          group.size ? `All ${whole(group.size)}` : "More"));
  return [h(selector, {}, found.groups.map(card)), further(found, state)];
}

function further(found, state) {
  const link = (changes, text) => h("p.further", {}, h("a.button", { href: changed(state, changes), "data-control": text }, text));
  if (state.relation) return link({ relation: null, role: null, offset: null }, "All relations");
  const groups = Math.min(found.groups.length + 12, MOST_GROUPS);
  return found.has_more && groups > found.groups.length && link({ groups }, "More relations");
}
