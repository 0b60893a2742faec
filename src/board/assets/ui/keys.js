// Keys under other layouts and input methods.

/** What a browser gives for a key that an input method has taken. */
const TAKEN = 229;

/** Safari ends a composition before the key that ended it arrives. @param {KeyboardEvent} event */
export const isComposing = (event) => event.isComposing || event.keyCode === TAKEN;

/**
 * A key's name, with letters in lower case. A Korean layout has no Latin letters, and a French one has its digits
 * under Shift, so those go by the key's place.
 * @param {KeyboardEvent} event
 */
export function shortcutOf({ key, code }) {
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  const [, place] = /^(?:Key|Digit)(.)$/.exec(code) ?? [];
  // Punctuation on a letter's key is of a Latin layout, whose letters are elsewhere.
  return place && (/\d/.test(place) || /\p{L}/u.test(key)) ? place.toLowerCase() : key;
}
