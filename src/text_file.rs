//! Text files as people save them: any common encoding, any line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use thiserror::Error;

#[derive(Debug, Error)]
pub(crate) enum TextFileError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is larger than the limit of {}", path.display(), size_text(*limit))]
    TooLarge { path: PathBuf, limit: u64 },
    #[error("{}, line {line}: {cause}; save the file as UTF-8 text", path.display())]
    NotText { path: PathBuf, line: usize, cause: &'static str },
}

/// The text of a file in UTF-8, UTF-16 or Windows-1252, with no byte-order mark and `\n` for line ends.
pub(crate) fn read(path: &Path, max_bytes: u64) -> Result<String, TextFileError> {
    let unreadable = |cause| TextFileError::Unreadable { path: path.into(), cause };
    let too_large = || TextFileError::TooLarge { path: path.into(), limit: max_bytes };
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    if size > max_bytes {
        return Err(too_large());
    }
    // A pipe reports no size, so the limit is applied to the reading too.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > max_bytes {
        return Err(too_large());
    }
    decode(bytes).map_err(|(line, cause)| TextFileError::NotText { path: path.into(), line, cause })
}

/// Like `read`, for files of any size: a large one that looks like UTF-8 is streamed as it is, so the caller
/// must check its lines and trim carriage returns and a byte-order mark.
pub(crate) fn open(path: &Path, max_bytes: u64) -> Result<Box<dyn BufRead>, TextFileError> {
    const LARGE: u64 = 16 << 20;
    const LARGEST_IN_MEMORY: u64 = 2 << 30;
    let unreadable = |cause| TextFileError::Unreadable { path: path.into(), cause };
    let size = path.metadata().map_err(unreadable)?.len();
    if size > max_bytes {
        return Err(TextFileError::TooLarge { path: path.into(), limit: max_bytes });
    }
    if size > LARGE {
        let mut input = BufReader::with_capacity(1 << 18, File::open(path).map_err(unreadable)?);
        let head = input.fill_buf().map_err(unreadable)?;
        let lines = head.iter().rposition(|&byte| byte == b'\n').map(|end| &head[..end]);
        if wide_encoding(head).is_none() && lines.is_some_and(|lines| str::from_utf8(lines).is_ok()) {
            return Ok(Box::new(input));
        }
    }
    Ok(Box::new(io::Cursor::new(read(path, max_bytes.min(LARGEST_IN_MEMORY))?)))
}

/// Fails with the line at fault and the cause.
fn decode(bytes: Vec<u8>) -> Result<String, (usize, &'static str)> {
    let text = match wide_encoding(&bytes) {
        Some(encoding) => {
            let (text, damaged) = encoding.decode_without_bom_handling(&bytes);
            if damaged {
                return Err((line_of(&text, '\u{fffd}'), "the UTF-16 text is damaged"));
            }
            text.into_owned()
        }
        None => String::from_utf8(bytes).or_else(|error| decode_legacy(error.as_bytes()))?,
    };
    if text.contains('\0') {
        return Err((line_of(&text, '\0'), "this is not a text file"));
    }
    Ok(normalise(text))
}

/// UTF-16 shows in a byte-order mark, or in the zero halves of its ASCII characters.
fn wide_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return (encoding != UTF_8).then_some(encoding);
    }
    let head = &bytes[..bytes.len().min(1024)];
    let zeros = |half: usize| head.chunks_exact(2).filter(|unit| unit[half] == 0).count();
    let (first, second) = (zeros(0), zeros(1));
    if first.max(second) <= head.len() / 8 + 4 * first.min(second) {
        return None;
    }
    Some(if second > first { UTF_16LE } else { UTF_16BE })
}

/// Windows-1252 is assumed only for text that looks Western, so that no name is silently garbled.
fn decode_legacy(bytes: &[u8]) -> Result<String, (usize, &'static str)> {
    let partly_utf8 = bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    let foreign = bytes.windows(4).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    if partly_utf8 || foreign {
        let line = line_of(&String::from_utf8_lossy(bytes), '\u{fffd}');
        return Err((line, "the encoding is not UTF-8, UTF-16 or Windows-1252"));
    }
    Ok(WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned())
}

fn normalise(mut text: String) -> String {
    // Files joined with `cat` carry a byte-order mark each, and DOS ended files with Ctrl-Z.
    if text.contains('\u{feff}') {
        text = text.replace('\u{feff}', "");
    }
    text.truncate(text.trim_end_matches('\u{1a}').len());
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    text
}

fn line_of(text: &str, mark: char) -> usize {
    1 + text.chars().take_while(|&c| c != mark).filter(|&c| c == '\n').count()
}

fn size_text(bytes: u64) -> String {
    match bytes.trailing_zeros() {
        30.. => format!("{} GiB", bytes >> 30),
        20.. => format!("{} MiB", bytes >> 20),
        _ => format!("{bytes} bytes"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let wide = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let files: [Vec<u8>; 7] = [
            "name\nYoté\n".into(),
            "\u{feff}name\r\nYoté\r\n\u{1a}".into(),
            b"name\rYot\xe9\r".into(),
            wide("\u{feff}name\r\nYoté\r\n", u16::to_le_bytes),
            wide("\u{feff}name\nYoté\n", u16::to_be_bytes),
            wide("name\nYoté\n", u16::to_le_bytes),
            wide("name\nYoté\n", u16::to_be_bytes),
        ];
        for bytes in files {
            assert_eq!(decode(bytes).as_deref(), Ok("name\nYoté\n"));
        }
    }

    #[test]
    fn binary_data_and_unknown_encodings_are_refused_with_their_line() {
        assert_eq!(decode(b"one\ntwo\0\0\0\0".into()).unwrap_err().0, 2);
        assert_eq!(decode(b"a\nb\n\xc0\xb7\xb3\xee\xc0\xcc".into()).unwrap_err().0, 3);
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "12345").unwrap();
        assert_eq!(read(file.path(), 5).unwrap(), "12345");
        assert!(read(file.path(), 4).unwrap_err().to_string().contains("limit of 4 bytes"));
    }
}
