//! Windows-1250 or ISO-8859-2. They differ in few letters, and the detector mistakes one for the other where
//! it has only names to go on. So a reading is taken only if the spelling rules out the other.

use encoding_rs::{Encoding, ISO_8859_2, WINDOWS_1250};

use crate::suggest::excerpt;

const VOWELS: &str = "aeiouyáâăäąéěęëíîóôöőúůüűý";

/// The encoding of `bytes`, or else a word as each of the two reads it.
pub(super) fn encoding(bytes: &[u8]) -> Result<&'static Encoding, [String; 2]> {
    // These are control codes in ISO-8859-2.
    if bytes.iter().any(|byte| (0x80..0xa0).contains(byte)) {
        return Ok(WINDOWS_1250);
    }
    let words =
        bytes.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic()).filter(|word| !word.is_ascii());
    let readings =
        words.map(|word| [WINDOWS_1250, ISO_8859_2].map(|own| own.decode_without_bom_handling(word).0));
    let differing = Vec::from_iter(readings.filter(|[windows, iso]| windows != iso));
    let Some(first) = differing.first() else { return Ok(WINDOWS_1250) };
    match [0, 1].map(|reading| differing.iter().all(|word| can_be_spelt(&word[reading]))) {
        [true, false] => Ok(WINDOWS_1250),
        [false, true] => Ok(ISO_8859_2),
        _ => Err(first.each_ref().map(|word| excerpt(word))),
    }
}

fn can_be_spelt(word: &str) -> bool {
    let letters = Vec::from_iter(format!(" {word} ").to_lowercase().chars());
    let is_consonant = |letter: char| letter.is_alphabetic() && !VOWELS.contains(letter);
    letters.windows(3).all(|three| match *three {
        [before, 'ą', after] => (is_consonant(before) || before == 'i') && !VOWELS.contains(after),
        // In Czech and Slovak, l and r can carry a syllable.
        [before, 'š', after] => {
            ![before, after].iter().all(|&own| is_consonant(own) && !"jlĺrŕ".contains(own))
        }
        [before, '±' | '¶', after] => !before.is_alphabetic() && !after.is_alphabetic(),
        [_, 'ˇ' | '¦' | '©' | '¬' | '®', after] => !after.is_alphabetic(),
        _ => true,
    })
}
