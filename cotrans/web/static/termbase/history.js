// The termbase's last changes, each of which can be undone.

import { post, reporting, scope } from "../api.js";
import { resolving } from "../conflicts.js";
import { announce, h } from "../dom.js";

export function changeList(changes, state, reload, open) {
  const slot = h("div.slot");
  const undo = (number) => reporting(() => resolving(slot, async () => {
    const { notices } = await post("termbase/undo", { ...scope(state), change: number });
    announce(notices[0]);
    await reload();
  }, { keep: reload, replace: () => null }));
  const line = ({ number, time, description, undone, can_undo }) =>
    h("li", {},
      h("time.faint", { datetime: time }, new Date(time).toLocaleString()),
      h(undone ? "s" : "span", {}, description),
      can_undo && h("button.chip", { "aria-label": `Take back change ${number}`, onclick: undo(number) }, "Take back"));
  const next = changes.find((change) => change.is_next_undo);
  return changes.length > 0 && h("div.history", {},
    h("details", { open }, h("summary", {}, "History"), h("ol", {}, changes.map(line))),
    next && h("p.tools", {}, h("span", {}, next.description), h("button", { "data-control": "undo", onclick: undo(next.number) }, "Undo")),
    slot);
}
