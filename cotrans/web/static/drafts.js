// What was typed and not yet saved. It stays with the tab, over other views and over a reload.

/** The drafts of one kind in a view's direction and field. Setting one to null forgets it. */
export function drafts(kind, { lang, to, field }) {
  const name = (key) => JSON.stringify(["draft", kind, lang, to, field, key]);
  return {
    get: (key) => JSON.parse(sessionStorage.getItem(name(key))),
    set: (key, value) =>
      value === null ? sessionStorage.removeItem(name(key)) : sessionStorage.setItem(name(key), JSON.stringify(value)),
  };
}
