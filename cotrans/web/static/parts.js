// Pieces that several views show.

import { download, reporting } from "./api.js";
import { counted, h, percent, url, whole } from "./dom.js";

export const POS_NAMES = { NOUN: "noun", PROPN: "name", VERB: "verb", ADJ: "adjective", ADV: "adverb" };
const FORMATS = { tsv: "TSV (OmegaT)", csv: "CSV", xlsx: "XLSX", tbx: "TBX" };

export const posName = (pos) => POS_NAMES[pos] ?? pos;

/** The current view with some of its state changed. */
export const changed = (state, changes) => url(location.pathname, { ...state, ...changes });

export const notice = (title, ...text) => h("div.notice", {}, h("h2", {}, title), h("p", {}, text));

export function suggestions(words, address) {
  return words.length > 0 && h("span.chips", {}, words.map((word) => h("a.chip", { href: address(word) }, word)));
}

export function failure(error, state) {
  if (error.status === 404) {
    const asked = ["other", "collocate"].find((name) => error.message.includes(`'${state[name]?.trim()}'`));
    const address = (word) => changed(state, { [asked ?? "word"]: word });
    return notice("Nothing found", error.message, suggestions(error.suggestions, address));
  }
  return h("div.notice.error", { role: "alert" }, h("h2", {}, "That did not work"), h("p", {}, error.message));
}

/** Cut a line's text from `start` to `end`, with its marks. The API counts code points. */
export function marked({ text, marks }, start = 0, end = Infinity) {
  const letters = [...text];
  const nodes = [];
  for (const [from, to] of marks.filter(([from, to]) => from >= start && to <= end)) {
    nodes.push(letters.slice(start, from).join(""), h("mark", {}, letters.slice(from, to).join("")));
    start = to;
  }
  return [...nodes, letters.slice(start, end).join("")];
}

/** FNV-1a, which names a sentence within its article. */
export const sentenceKey = (text) =>
  ([...text].reduce((hash, letter) => Math.imul(hash ^ letter.codePointAt(0), 16777619), 2166136261) >>> 0).toString(36);

export function articleLink({ article, title, text }, lang) {
  if (!article) return h("span.source", { title }, title); // A pack may hold only part of it.
  const at = sentenceKey(text);
  return h("a.source", { href: url("/article", { name: article, lang, at }), title }, title || "source");
}

export function quote(line, lang) {
  return line && h("p.quote", { lang }, marked(line), " ", line.article && articleLink(line, lang));
}

export function meter(share, text = percent(share), label = "Confidence") {
  return h("span.meter", { title: label }, h("span.track", { "--share": Math.max(share, 0) }), text);
}

/** A translation's count in the target corpus, which leads to its sentences. */
export function attested({ count, counted: words, concordance, field }, { lang, to, field: chosen }) {
  if (!count) return h("span.faint", {}, "not in the corpus");
  const text = [counted(count, "occurrence"), words && ` of “${words}”`, chosen && ` in ${field ?? "the general corpus"}`];
  // A link stays in the chosen field, which does not have the general corpus's sentences.
  return concordance && !chosen ? h("a", { href: url("/concordance", { ...concordance, lang: to, to: lang }) }, text) : h("span", {}, text);
}

export const origin = (name) => name && name !== "corpus" && h("span.badge", {}, name);

/** Links that work as radio buttons. */
export function switcher(label, choices, current, address) {
  const link = ([value, text]) =>
    h("a", { href: address(value), "aria-current": value === current, "data-control": `${label} ${value}` }, text);
  return h("div.switcher", { role: "group", "aria-label": label },
    h("span", {}, label),
    h("span.choices", {}, Object.entries(choices).map(link)));
}

/** Links to the other words that a typed one may be. */
export function otherReadings(readings, shown, state) {
  const link = ({ lemma, pos, count }) =>
    h("a.chip", { href: changed(state, { word: lemma, pos, relation: null, role: null, offset: null }) },
      lemma === shown ? posName(pos) : `${lemma}, ${posName(pos)}`,
      h("span.faint", {}, ` ${whole(count)}`));
  return readings.length > 0 && h("span.chips", {}, "Also", readings.slice(0, 4).map(link));
}

export const headword = ({ lemma, pos, count }, lang) =>
  [h("span.word", { lang }, lemma), " ", h("span.about", {}, posName(pos), count && ` · ${whole(count)}`)];

export const summary = (title, ...tools) => h("div.summary", {}, h("h2", {}, title), h("div.tools", {}, tools));

/** Columns are "Label", "#Label" for one of numbers, or "" for one that needs no heading. */
export function table(selector, columns, rows) {
  const cell = (name) => (name ? h(name[0] === "#" ? "th.number" : "th", { scope: "col" }, name.replace("#", "")) : h("td"));
  return h(selector, {}, h("thead", {}, h("tr", {}, columns.map(cell))), h("tbody", {}, rows));
}

/** `body`, if given, is called for what to send. */
export function exports(path, parameters, body) {
  const button = ([format, text]) =>
    h("button", { onclick: reporting(() => download(path, { ...parameters, format }, body?.())) }, text);
  return h("div.switcher", { role: "group", "aria-label": "Export" },
    h("span", {}, "Export"),
    h("span.choices", {}, Object.entries(FORMATS).map(button)));
}
