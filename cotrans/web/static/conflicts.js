// Show both versions of an entry when the termbase refuses a write, and let the user choose.

import { reporting } from "./api.js";
import { fill, h } from "./dom.js";

/**
 * Run `write()`. On a conflict, show it in `slot`: one button repeats it as `write(conflict)`,
 * and the other calls `keep()`.
 */
export async function resolving(slot, write, { keep, replace = () => "Replace with mine" } = {}, last) {
  try {
    await write(last);
    fill(slot);
  } catch (conflict) {
    if (conflict.status !== 409) throw conflict;
    const again = reporting(() => resolving(slot, write, { keep, replace }, conflict));
    const leave = reporting(async () => {
      fill(slot);
      await keep?.(conflict);
    });
    const label = replace(conflict);
    fill(slot, h("div.conflict", { role: "alert" },
      h("p", {}, h("b", {}, "Conflict. "), conflict.message, " Nothing was written."),
      h("dl", {}, h("dt", {}, "In the termbase"), h("dd", {}, conflict.saved), h("dt", {}, "Yours"), h("dd", {}, conflict.yours)),
      h("p.tools", {},
        h("button", { type: "button", onclick: leave }, "Leave it as it is"),
        label && h("button", { type: "button", onclick: again }, label))));
  }
}
