import { post } from "../api.js";
import { counted, h, url, whole } from "../dom.js";
import { notice, summary } from "../parts.js";

// A draft is too long for a URL, and too private. It stays with the tab, also over a reload.
const pasted = () => sessionStorage.getItem("checked draft") ?? "";
const LONGEST = 2_000_000;
const REASONS = {
  calque: "Unusual wording",
  "support verb": "Unusual verb",
  preposition: "Unusual preposition",
  forbidden: "Forbidden in the termbase",
};

function evidence({ count, head, dependent, relation }, { lang, to }) {
  if (!count) return h("span.faint", {}, "not in the corpus");
  const pair = dependent && { collocate: dependent, relation, role: "head" };
  return h("a", { href: url("/concordance", { word: head, ...pair, lang, to }) }, counted(count, "occurrence"));
}

function suggestion(offered, state) {
  return h("li", {},
    h("p.answer", {},
      h("b", { lang: state.lang }, offered.text),
      !offered.is_inflected && h("span.badge", {}, "inflect it"),
      h("span.figures", {}, evidence(offered, state))),
    offered.example && h("p.quote", { lang: state.lang }, offered.example));
}

function finding(pair, state) {
  return h("section.card.finding", { id: pair.id, tabindex: -1 },
    h("h3", {}, h("span", { lang: state.lang }, pair.expression), h("span.about", {}, REASONS[pair.reason])),
    h("p.written", {}, "As written: ", evidence(pair, state)),
    h("ol", {}, pair.suggestions.map((offered) => suggestion(offered, state))));
}

/** Underline each doubtful place. The API counts code points, and places may overlap. */
function underlined(text, pairs) {
  const letters = [...text];
  const nodes = [];
  let reached = 0;
  for (const pair of pairs.filter(({ end }, at) => pairs.slice(0, at).every((other) => other.end < end))) {
    const start = Math.max(pair.start, reached);
    const onclick = (event) => {
      event.preventDefault();
      document.getElementById(pair.id).focus();
    };
    const title = pair.suggestions.map((offered) => offered.text).join(", ") || REASONS[pair.reason];
    nodes.push(
      letters.slice(reached, start).join(""),
      h("a.doubtful", { href: `#${pair.id}`, title, onclick }, letters.slice(start, pair.end).join("")));
    reached = pair.end;
  }
  return h("p", {}, nodes, letters.slice(reached).join(""));
}

export default {
  title: "Check a draft",
  takesField: true,
  lead: "Word pairs that the corpus would word otherwise, and terms that the termbase forbids.",
  action: "Check",
  fields: [{ name: "draft", label: "Draft", placeholder: "Paste a text, or type a phrase", rows: 5, value: pasted }],
  empty: ["Paste a draft", "Doubtful places are underlined, each with the usual wording. The draft is not stored."],

  submit({ draft }) {
    // One character past the limit is enough to be refused, and more might not fit.
    sessionStorage.setItem("checked draft", draft.slice(0, LONGEST + 1));
    return {};
  },

  async render(state) {
    if (!pasted()) return null;
    const { paragraphs, pairs } = await post("check", { draft: pasted(), lang: state.lang, other: state.to, field: state.field });
    const having = (verdict) => pairs.filter((pair) => pair.verdict === verdict);
    const doubtful = having("doubtful").map((pair, at) => ({ ...pair, id: `finding-${at}` }));
    const inParagraph = Map.groupBy(doubtful, (pair) => pair.paragraph);
    return [
      summary([
        h("span.word", {}, counted(doubtful.length, "doubtful place")), " ",
        h("span.about", {}, `${counted(having("usual").length, "usual pair")}; ${whole(having("unknown").length)} too rare to judge`),
      ]),
      h("div.checked", {},
        h("div.card.prose", { lang: state.lang }, paragraphs.map((text, at) => underlined(text, inParagraph.get(at + 1) ?? []))),
        doubtful.length
          ? h("div.stack", {}, doubtful.map((pair) => finding(pair, state)))
          : notice("Nothing doubtful", "Spelling and grammar are not checked.")),
    ];
  },
};
