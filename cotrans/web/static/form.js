// The form above a view's results: its fields, its languages and its button.

import { h } from "./dom.js";
import { POS_NAMES } from "./parts.js";

function field({ name, label, placeholder, optional, rows, wide, value }, state) {
  const shared = { id: name, name, placeholder, required: !optional, lang: state.lang };
  const text = value?.() ?? state[name] ?? "";
  const box = rows
    ? h("textarea", { ...shared, rows }, text)
    : h("input", { ...shared, value: text, autocomplete: "off", autocapitalize: "none" });
  return h(rows || wide ? "label.field.wide" : "label.field", {}, h("span", {}, label), box);
}

function partOfSpeech(state) {
  const option = ([value, name]) => h("option", { value, selected: value === state.pos?.toUpperCase() }, name);
  return h("label.field.narrow", {}, h("span", {}, "Part of speech"),
    h("select", { id: "pos", name: "pos" }, Object.entries({ "": "likeliest", ...POS_NAMES }).map(option)));
}

function languages(view, state, store) {
  const name = (code) => store.languages[code] ?? code;
  const directions = store.pairs.map((pair) => pair.split("-")).flatMap(([a, b]) => [[a, b], [b, a]]);
  const choices = view.needsPair ? directions : Object.keys(store.languages).map((code) => [code]);
  const current = view.needsPair ? `${state.lang} ${state.to}` : state.lang;
  const options = choices.map((codes) =>
    h("option", { value: codes.join(" "), selected: codes.join(" ") === current }, codes.map(name).join(" → ")),
  );
  const select = h("select", { id: "languages", name: "languages" }, options);
  return choices.length > 0 && h("label.field.narrow", {}, h("span", {}, view.needsPair ? "Direction" : "Language"), select);
}

function clientField(view, state, { fields }) {
  const option = (name) => h("option", { value: name, selected: name === state.field }, name || "general");
  return view.takesField && fields.length > 0 && h("label.field.narrow", {}, h("span", {}, "Field"),
    h("select", { id: "field", name: "field" }, ["", ...fields].map(option)));
}

export function queryForm(view, state, store, navigate) {
  const title = [h("h1", {}, view.title), h("p.lead", {}, view.lead)];
  if (!view.fields) return title;

  function ask(event) {
    event.preventDefault();
    const { languages = "", field: chosen = state.field, ...values } = Object.fromEntries(new FormData(form));
    // A part of speech belongs to its word, so a new word keeps only one that was just chosen.
    const first = view.fields[0]?.name;
    if (values.pos === state.pos && state[first] && values[first] !== state[first]) delete values.pos;
    const [lang, to] = languages.split(" ");
    const kept = Object.fromEntries((view.keeps ?? []).map((name) => [name, state[name]]));
    navigate({ ...(view.submit?.(values) ?? values), field: chosen, lang, to, ...kept });
  }

  const fields = view.fields.map((each) => field(each, state));
  const button = view.action && h("button.primary", { id: "submit" }, view.action);
  // Results in one direction must not stay under the name of another, and be saved into the first.
  const onchange = (event) => ["languages", "pos", "field"].includes(event.target.name) && ask(event);
  const form = h("form", { role: "search", onsubmit: ask, onchange }, fields, view.controls?.(state), view.takesWord && partOfSpeech(state), clientField(view, state, store), languages(view, state, store), button);
  return [title, form];
}
