import { announce, h, url } from "./dom.js";

/** A refusal. A conflict also has `kind`, `saved`, `yours` and `revision`. */
export class Problem extends Error {
  constructor({ message, suggestions = [], ...details }, status) {
    super(message);
    Object.assign(this, { suggestions, status }, details);
  }
}

export async function request(path, parameters, { method = "GET", body } = {}) {
  const asJson = () => ({ body: JSON.stringify(body), headers: { "Content-Type": "application/json" } });
  const sent = body && (body instanceof Blob ? { body } : asJson());
  const response = await fetch(url(`/api/${path}`, parameters), { method, ...sent }).catch(() => {
    throw new Problem({ message: "The server does not answer. Is cotrans serve still running?" });
  });
  if (response.ok) return response;
  if (response.status === 413) {
    throw new Problem({ message: "That is over 2 MB. Split it, or use the command: cotrans glossary" });
  }
  const message = `The server failed (${response.status} ${response.statusText}). See its log.`;
  throw new Problem(await response.json().catch(() => ({ message })), response.status);
}

export const get = async (path, parameters = {}) => (await request(path, parameters)).json();

export const post = async (path, body, parameters = {}) =>
  (await request(path, parameters, { method: "POST", body })).json();

export const put = async (path, body) => (await request(path, {}, { method: "PUT", body })).json();

/** The API's names for a view's two languages and its field. Together they also choose the termbase. */
export const scope = ({ lang, to, field }) => ({ source: lang, target: to, field });

export async function download(path, parameters, body) {
  const response = await request(path, parameters, body && { method: "POST", body });
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Wrap an event handler, so that it runs once at a time, and its failure is shown. */
export function reporting(handler) {
  let running = false;
  return async (event) => {
    event.preventDefault();
    // The second click of a double click may land on a button that the first put there.
    if (running || (event.type === "click" && event.detail > 1)) return;
    running = true;
    try {
      await handler(event);
    } catch (error) {
      announce(error.message);
    } finally {
      running = false;
    }
  };
}
