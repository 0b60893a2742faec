// Numbers, plurals and lists as a language writes them.

/** @param {string} locale */
export function formatsOf(locale) {
  const numbers = new Intl.NumberFormat(locale);
  const shares = new Intl.NumberFormat(locale, { style: "percent" });
  const plurals = new Intl.PluralRules(locale);
  const lists = new Intl.ListFormat(locale);
  /** @param {number} count @param {string} one @param {string} other */
  const plural = (count, one, other) => (plurals.select(count) === "one" ? one : other);
  return {
    plural,
    /** @param {number} value */
    number: (value) => numbers.format(value),
    /** @param {number} value @param {string} one @param {string} other */
    count: (value, one, other = `${one}s`) => `${numbers.format(value)} ${plural(value, one, other)}`,
    /** @param {number} share From 0 to 1. */
    percent: (share) => shares.format(share),
    /** @param {number} value @param {Intl.NumberFormatOptions} options */
    signed: (value, options) =>
      value.toLocaleString(locale, { signDisplay: "exceptZero", ...options }).replace("-", "−"),
    /** @param {string[]} items */
    list: (items) => lists.format(items),
  };
}
