//! Splitting input into lines in bounded memory.

use std::io::{self, BufRead, Read};

/// The most bytes in a line, its line end aside.
pub(crate) const MAX_LINE: usize = 1 << 20;

/// Reads the next line into `line`, or gives `false` at the end of input. A line that is too long
/// is cut a few bytes past `MAX_LINE`, so that it is still known for what it is.
pub(crate) fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    const KEPT: usize = MAX_LINE + "\r\n".len();
    line.clear();
    input.by_ref().take(KEPT as u64).read_until(b'\n', line)?;
    if line.len() == KEPT && line.last() != Some(&b'\n') {
        input.skip_until(b'\n')?;
    }
    Ok(!line.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_and_the_next_is_whole() {
        let long = io::repeat(b'x').take(8 * MAX_LINE as u64);
        let mut input = io::BufReader::new(long.chain(&b"\nnext"[..]));
        let mut line = Vec::new();
        assert!(read_line(&mut input, &mut line).unwrap());
        assert!(line.len() > MAX_LINE && line.capacity() < 4 * MAX_LINE);
        assert!(read_line(&mut input, &mut line).unwrap());
        assert_eq!(line, b"next");
        assert!(!read_line(&mut input, &mut line).unwrap());
    }
}
