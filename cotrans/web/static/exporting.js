// Save or copy a lookup's answer. The server writes every format, so text stays text in each.

import { download, reporting, request } from "./api.js";
import { announce, h } from "./dom.js";

async function copy(path, asked) {
  const text = await (await request(`${path}.tsv`, asked)).text();
  await navigator.clipboard.writeText(text);
  announce("Copied as a table.");
}

/** `path` and `asked` are those of the lookup itself. */
export function answerExports(path, asked, formats = ["csv", "xlsx"]) {
  const save = (format) => h("button", { onclick: reporting(() => download(`${path}.${format}`, asked)) }, format.toUpperCase());
  return h("div.switcher", { role: "group", "aria-label": "Export" },
    h("span", {}, "Export"),
    // A page that is served to another machine without TLS gets no clipboard.
    h("span.choices", {}, navigator.clipboard && h("button", { onclick: reporting(() => copy(path, asked)) }, "Copy"), formats.map(save)));
}
