import { announce, h, url } from "./dom.js";

export class Problem extends Error {
  constructor({ message, suggestions = [] }, status) {
    super(message);
    Object.assign(this, { suggestions, status });
  }
}

async function request(path, parameters, { method = "GET", body } = {}) {
  const sent = body && { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(url(`/api/${path}`, parameters), { method, ...sent }).catch(() => {
    throw new Problem({ message: "The server does not answer. Is cotrans serve still running?" });
  });
  if (response.ok) return response;
  if (response.status === 413) {
    throw new Problem({ message: "That is over 2 MB. Split it, or use: cotrans glossary FILE" });
  }
  const message = `The server failed (${response.status} ${response.statusText}). See its log.`;
  throw new Problem(await response.json().catch(() => ({ message })), response.status);
}

export const get = async (path, parameters = {}) => (await request(path, parameters)).json();

export const post = async (path, body) => (await request(path, {}, { method: "POST", body })).json();

/** The API's names for a view's two languages. */
export const direction = ({ lang, to }) => ({ source: lang, target: to });

export async function saveEntries(state, entries) {
  const body = { ...direction(state), entries };
  return (await request("glossary", {}, { method: "PUT", body })).json();
}

export const removeEntry = (state, term) =>
  request("glossary", { ...direction(state), term }, { method: "DELETE" });

export async function download(path, parameters, body) {
  const response = await request(path, parameters, body && { method: "POST", body });
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Wrap an event handler, so that its failure is shown and the results stay. */
export const reporting = (handler) => async (event) => {
  event.preventDefault();
  try {
    await handler(event);
  } catch (error) {
    announce(error.message);
  }
};
