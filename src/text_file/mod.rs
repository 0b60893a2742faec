//! Text files as people save them. Libraries choose the encoding and even out the line ends.

mod central;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_8859_2, UTF_8, WINDOWS_1250};
use encoding_rs_io::DecodeReaderBytesBuilder;
use eolify::{IoExt, LF};
use thiserror::Error;

/// The encoding is judged from the start of a file, by so many of its bytes at most.
const HEAD_BYTES: u64 = 16 << 20;
const CHUNK_BYTES: usize = 64 << 10;

/// Why a file with a zero byte is refused.
pub(crate) const BINARY: &str =
    "this is not a text file, or it is UTF-16 without a byte-order mark; save it as UTF-8 text";

#[derive(Debug, Error)]
pub(crate) enum TextFileError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is larger than the limit of {} KiB", path.display(), limit >> 10)]
    TooLarge { path: PathBuf, limit: u64 },
    #[error("{}, line {line}: the text is damaged; save the file as UTF-8 text", path.display())]
    Damaged { path: PathBuf, line: usize },
    #[error("{}: {BINARY}", path.display())]
    Binary { path: PathBuf },
    #[error(
        "{}: the encoding could be Windows-1250, with '{windows}', or ISO-8859-2, with '{iso}'; save the file as UTF-8",
        path.display()
    )]
    Ambiguous { path: PathBuf, windows: String, iso: String },
}

/// The whole text of a file, with no byte-order mark and `\n` for line ends.
pub(crate) fn read(path: &Path, max_bytes: u64) -> Result<String, TextFileError> {
    let (mut input, mut text, path) = (open(path)?.take(max_bytes + 1), String::new(), path.into());
    loop {
        match input.read_line(&mut text) {
            _ if input.limit() == 0 => return Err(TextFileError::TooLarge { path, limit: max_bytes }),
            Ok(0) if text.contains('\0') => return Err(TextFileError::Binary { path }),
            // Files joined with `cat` carry a byte-order mark each, and DOS ended files with Ctrl-Z.
            Ok(0) => return Ok(text.replace(['\u{feff}', '\u{1a}'], "")),
            Ok(_) => {}
            Err(cause) if cause.kind() == ErrorKind::InvalidData => {
                return Err(TextFileError::Damaged { path, line: 1 + text.matches('\n').count() });
            }
            Err(cause) => return Err(TextFileError::Unreadable { path, cause }),
        }
    }
}

/// Streams a file as UTF-8 with `\n` for line ends, and logs a warning if its encoding is a guess.
pub(crate) fn open(path: &Path) -> Result<Box<dyn BufRead>, TextFileError> {
    let unreadable = |cause| TextFileError::Unreadable { path: path.into(), cause };
    let (mut file, mut head) = (File::open(path).map_err(unreadable)?, Vec::new());
    file.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(unreadable)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow on all but ASCII, and one chunk of that is enough.
    head.chunks(CHUNK_BYTES).any(|chunk| detector.feed(chunk, false));
    let guess = match detector.guess(None, Utf8Detection::Allow) {
        guess if guess == UTF_8 || Encoding::for_bom(&head).is_some() => None,
        guess if guess == WINDOWS_1250 || guess == ISO_8859_2 => {
            let ambiguous =
                |[windows, iso]: [String; 2]| TextFileError::Ambiguous { path: path.into(), windows, iso };
            Some(central::encoding(&head).map_err(ambiguous)?)
        }
        guess => Some(guess),
    };
    if let Some(guess) = guess {
        let (path, guess) = (path.display(), guess.name());
        log::warn!("{path}: guessed the encoding {guess}; if names look wrong, save the file as UTF-8");
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    // UTF-8 passes through untouched, so that damage is reported and not replaced.
    let text =
        decoder.encoding(guess).strip_bom(true).utf8_passthru(true).build(Cursor::new(head).chain(file));
    Ok(Box::new(BufReader::with_capacity(CHUNK_BYTES, LF::wrap_reader(text))))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, WINDOWS_1251, WINDOWS_1252, WINDOWS_1254};

    use super::*;

    fn saved(bytes: impl AsRef<[u8]>, max_bytes: u64) -> Result<String, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read(file.path(), max_bytes).map_err(|error| error.to_string())
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let wide = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let files: [Vec<u8>; 5] = [
            "name\nYoté\n".into(),
            "\u{feff}name\r\n\u{feff}Yoté\r\n\u{1a}".into(),
            b"name\rYot\xe9\r".into(),
            wide("\u{feff}name\r\nYoté\r\n", u16::to_le_bytes),
            wide("\u{feff}name\nYoté\n", u16::to_be_bytes),
        ];
        for bytes in files {
            assert_eq!(saved(bytes, 100).as_deref(), Ok("name\nYoté\n"));
        }
    }

    #[test]
    fn a_few_names_show_a_legacy_encoding() {
        let western = "José Zoë Søren Åsa Nuño Müller François João Niccolò Þór Äiti Éa Çà ½-½ 1–0 l’as";
        let others = [
            (WINDOWS_1250, "Paweł Dąbrowski,Żaneta Kęsik"),
            (WINDOWS_1250, "Jiří Dvořák,Tomáš Němec"),
            (ISO_8859_2, "Paweł Dąbrowski,Żaneta Kęsik"),
            (ISO_8859_2, "Jiří Dvořák,Tomáš Němec"),
            (ISO_8859_2, "Paweł Wałęsa,Miloš Kęsik"),
            (ISO_8859_2, "Šárka Růžičková,Jiří Dvořák"),
            (WINDOWS_1254, "Çağrı Yılmaz,Ayşe Doğan"),
            (WINDOWS_1251, "Владимир,Александра"),
            (EUC_KR, "김민준,윷놀이"),
        ];
        for (encoding, names) in western.split(' ').map(|name| (WINDOWS_1252, name)).chain(others) {
            let late = "a,b,draw\n".repeat(10_000);
            for text in [format!("p1,p2,result\n{names},draw"), format!("{late}{names},draw\n")] {
                assert!(saved(encoding.encode(&text).0, 1 << 20) == Ok(text), "{names}");
            }
        }
    }

    #[test]
    fn central_european_text_that_reads_well_both_ways_is_refused() {
        for (encoding, names, readings) in [
            (WINDOWS_1250, "Paweł Piątek,Żaneta Kęsik", "with 'Piątek', or ISO-8859-2, with 'Pištek'"),
            (ISO_8859_2, "Jiří Dvořák,Jan Růžička", "with 'Růľička', or ISO-8859-2, with 'Růžička'"),
        ] {
            let refusal = saved(encoding.encode(&format!("p1,p2,result\n{names},draw")).0, 100).unwrap_err();
            assert!(refusal.contains(readings), "{refusal}");
        }
    }

    #[test]
    fn binary_data_and_damaged_text_are_refused() {
        assert!(saved(b"one\ntwo\0\0\0\0", 100).unwrap_err().contains("this is not a text file"));
        assert!(saved(b"\xef\xbb\xbfa\nb\nYot\xe9\n", 100).unwrap_err().contains("line 3"));
        assert!(saved(b"Yot\xc3\xa9\nYot\xc3", 100).unwrap_err().contains("line 2"));
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        assert_eq!(saved([b'a'; 1024], 1024).unwrap().len(), 1024);
        assert!(saved([b'a'; 1025], 1024).unwrap_err().contains("limit of 1 KiB"));
    }
}
