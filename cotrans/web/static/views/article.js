import { get } from "../api.js";
import { h, url } from "../dom.js";
import { sentenceKey, summary } from "../parts.js";

export default {
  title: "Article",
  lead: "The sentences that the store keeps of one document.",
  empty: ["No article", "Follow the title beside an example or a concordance line."],

  async render({ name, lang, at, field }) {
    if (!name) return null;
    const { title, sentences } = await get("article", { name, lang, field });
    const current = sentences.findIndex((text) => sentenceKey(text) === at);
    // The server has accepted `lang` as a language's code.
    const href = url(`https://${lang.trim()}.wikipedia.org/wiki/Special:Search`, { search: title });
    return [
      summary(
        h("span.word", { lang }, title || "Untitled"),
        title && !field && h("a.button", { href, target: "_blank", rel: "noreferrer" }, "Find this title on Wikipedia ↗")),
      h("article.card.prose", { lang }, sentences.map((text, place) => h(place === current ? "p.current" : "p", {}, text))),
    ];
  },
};
