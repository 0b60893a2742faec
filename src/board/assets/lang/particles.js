// Korean particles, whose form follows the last sound of the word before them.

/** The form after a consonant, the form after a vowel, and how to write both. */
const FORMS = {
  이: ["이", "가", "이(가)"],
  을: ["을", "를", "을(를)"],
  은: ["은", "는", "은(는)"],
  으로: ["으로", "로", "(으)로"],
};

const FIRST_SYLLABLE = 0xac00;
const FINALS = 28;
const FINAL_L = 8;
/** A number that ends in 0 is read with 십, 백, 천, 만 or 영, which all end as 영 does. */
const DIGITS = "영일이삼사오육칠팔구";

/** How other words end when read in Korean. Spelling does not settle the rest, such as Jane and Simone. @type {[RegExp, string][]} */
const ENDINGS = [
  [/(^|[^a-z])[lr]$|l$/i, "일"],
  [/([mn]|ng|ck|[aeiou]k)$/i, "삼"],
  [/(^|[^a-z])[a-z]$|([aiouyéhrswxzfvd]|[^lmn]e)$/i, "이"],
];

/** @param {string} word @param {keyof typeof FORMS} particle */
export function withParticle(word, particle) {
  const spoken = word.normalize().replace(/[^\p{L}\p{N}]+$/u, "");
  const last = spoken.at(-1) ?? "";
  const syllable = /[가-힣]/.test(last)
    ? last
    : /\d/.test(last)
      ? DIGITS[Number(last)]
      : ENDINGS.find(([ending]) => ending.test(spoken))?.[1];
  const [afterConsonant, afterVowel, either] = FORMS[particle];
  if (!syllable) return word + either;
  const final = (syllable.charCodeAt(0) - FIRST_SYLLABLE) % FINALS;
  return word + (final === 0 || (final === FINAL_L && particle === "으로") ? afterVowel : afterConsonant);
}
