// Every node is built here. Strings become text nodes, so nothing is ever read as markup.

/** h("a.name.other", {href, onclick}, ...children). Absent values and children are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value === true && !name.startsWith("aria") ? "" : value);
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export function url(path, parameters) {
  // A link to another view stays in the chosen field.
  const field = /^\/(?!api\/)/.test(path) ? new URLSearchParams(location.search).get("field") : null;
  const given = Object.entries({ field, ...parameters }).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const whole = (number) => number.toLocaleString("en");
export const percent = (share) => (share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
export const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;

let hiding;

/** Say something briefly, on the screen and to a screen reader. */
export function announce(text, { quietly = false } = {}) {
  const status = fill(document.getElementById("status"), text);
  status.classList.toggle("shown", !quietly);
  clearTimeout(hiding);
  hiding = setTimeout(() => status.classList.remove("shown"), 5000);
}
