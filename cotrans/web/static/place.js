// What a history entry remembers besides its URL: the scroll position, and the user's direction.

history.scrollRestoration = "manual";

export const remembered = () => history.state ?? {};
export const remember = (facts) => history.replaceState({ ...remembered(), ...facts }, "");

/**
 * Return the direction and the word that the user is working on.
 * A look at the other language's corpus changes neither; choosing a language does.
 */
export function workOf(view, state) {
  const { work } = remembered();
  const word = state.q ?? state.word;
  if (work && !view.needsPair && state.lang !== work.lang) return work;
  const kept = !word && work?.lang === state.lang ? work : { word, pos: state.pos };
  return { ...kept, lang: state.lang, to: state.to };
}
