use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read},
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::ReadError;

/// The most bytes in a line of input: ten times what a 256x256 board needs.
pub const MAX_LINE: usize = 4 << 20;

/// The lines of a text, in bounded memory, whatever its line ends and byte-order mark.
///
/// ```
/// let mut lines = taquin::notation::Lines::new("\u{feff}one\r\ntwo".as_bytes());
/// assert_eq!(lines.read(80)?.as_deref(), Some("one"));
/// assert_eq!(lines.read(80)?.as_deref(), Some("two"));
/// assert_eq!(lines.read(80)?, None);
/// # Ok::<(), taquin::notation::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Lines<R> {
    source: BufReader<Source<R>>,
    line: Vec<u8>,
    number: usize,
    /// The last line ended in `\r`, so a `\n` that comes next belongs to it.
    after_return: bool,
}

type Decoder<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Where the UTF-8 comes from.
#[derive(Debug)]
enum Source<R> {
    Text(R),
    /// The decoder is called through a pointer, so that a program which reads only strings does
    /// not link the tables of every encoding. They would be an eighth of the WebAssembly module.
    Bytes(Decoder<R>, fn(&mut Decoder<R>, &mut [u8]) -> io::Result<usize>),
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Source::Text(text) => text.read(buffer),
            Source::Bytes(decoder, read) => read(decoder, buffer),
        }
    }
}

impl<'a> Lines<&'a [u8]> {
    pub(super) fn of_text(text: &'a str) -> Self {
        Lines::over(Source::Text(text.trim_start_matches('\u{feff}').as_bytes()))
    }
}

impl<R: Read> Lines<R> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(source: R) -> Lines<R> {
        let decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
        Lines::over(Source::Bytes(decoder, Decoder::read))
    }

    fn over(source: Source<R>) -> Lines<R> {
        let source = BufReader::with_capacity(1 << 16, source);
        Lines { source, line: Vec::new(), number: 0, after_return: false }
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The next line without its end, or `None` at the end of the text.
    ///
    /// A line of more than `limit` bytes, binary data and a failure to read are errors, after
    /// which there is no sense in reading on.
    pub fn read(&mut self, limit: usize) -> Result<Option<Cow<'_, str>>, ReadError> {
        self.line.clear();
        let number = self.number + 1;
        loop {
            let bytes = match self.source.fill_buf() {
                Ok([]) if self.line.is_empty() => return Ok(None),
                Ok([]) => break,
                Ok(bytes) => bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(ReadError::new(number, error)),
            };
            let start = usize::from(std::mem::take(&mut self.after_return) && bytes[0] == b'\n');
            let bytes = &bytes[start..];
            let length = bytes.iter().position(|&byte| stops(byte)).unwrap_or(bytes.len());
            if self.line.len() + length > limit {
                let cause = format!("the line is longer than the limit of {limit} bytes");
                return Err(ReadError::new(number, cause));
            }
            self.line.extend_from_slice(&bytes[..length]);
            let end = match bytes[length..] {
                [] => 0,
                [b'\r', b'\n', ..] => 2,
                [byte @ (b'\r' | b'\n'), ..] => {
                    self.after_return = byte == b'\r';
                    1
                }
                _ => {
                    let cause = "this is binary data, not UTF-8 or UTF-16 with a byte-order mark";
                    return Err(ReadError::new(number, cause));
                }
            };
            self.source.consume(start + length + end);
            if end > 0 {
                break;
            }
        }
        self.number = number;
        // The lossy conversion is much the slower, even where it has nothing to replace.
        let text = str::from_utf8(&self.line);
        Ok(Some(text.map_or_else(|_| String::from_utf8_lossy(&self.line), Cow::Borrowed)))
    }

    /// Whether a whole line can be read without waiting for the source.
    pub fn is_ready(&self) -> bool {
        self.unread().iter().any(|&byte| stops(byte))
    }

    /// What has arrived and is not yet read.
    pub(super) fn unread(&self) -> &[u8] {
        match self.source.buffer() {
            [b'\n', rest @ ..] if self.after_return => rest,
            all => all,
        }
    }
}

/// Line ends, and the control characters that no text holds.
fn stops(byte: u8) -> bool {
    byte < b' ' && !matches!(byte, b'\t' | 0x0b | 0x0c | 0x1a | 0x1b)
}
