//! Turns a file as it was saved into UTF-8 with `\n` line ends. Start at [`decode`].

use std::borrow::Cow;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Source, SourcePath};

/// A file's text, and how sure we are of it.
#[derive(Clone, Debug)]
pub(crate) struct Decoded {
    pub source: Arc<Source>,
    pub doubt: Option<Doubt>,
}

/// Why decoded text may not be what its author wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// Nothing in the file names its encoding, but it reads as this one.
    Guessed { encoding: &'static str },
    /// Some bytes are not text in the likeliest encoding. The first became U+FFFD at this offset.
    Damaged {
        encoding: &'static str,
        offset: usize,
    },
}

/// Decodes any bytes. Whoever calls it must report the doubt.
pub(crate) fn decode(path: SourcePath, bytes: &[u8]) -> Decoded {
    let (encoding, body, is_guess) = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => (encoding, &bytes[mark..], false),
        None => {
            let encoding = guess(bytes);
            (encoding, bytes, encoding != UTF_8)
        }
    };
    let (text, is_damaged) = encoding.decode_without_bom_handling(body);
    let text = with_unix_line_ends(text);
    let encoding = encoding.name();
    let doubt = if is_damaged {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        Some(Doubt::Damaged { encoding, offset })
    } else {
        is_guess.then_some(Doubt::Guessed { encoding })
    };
    let source = Source::new(path, text);
    Decoded { source, doubt }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    if let Some(encoding) = unmarked_utf16(bytes) {
        return encoding;
    }
    let is_utf8 = str::from_utf8(bytes).is_ok();
    // ISO-2022-JP is valid UTF-8 too, but for its escape sequences it would read as garbage.
    let is_escaped = || bytes.is_ascii() && memchr::memmem::find(bytes, b"\x1b$B").is_some();
    if is_utf8 && !is_escaped() || !is_utf8 && is_mostly_utf8(bytes) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(bytes, true);
    // Without the hint, a few Japanese words pass for Chinese or Cyrillic.
    detector.guess(Some(b"jp"), Utf8Detection::Deny)
}

/// In UTF-16 every ASCII character has a zero byte, always on the same side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    memchr::memchr(0, bytes)?;
    let units = || bytes.chunks_exact(2);
    let little = units().filter(|unit| unit[0] != 0 && unit[1] == 0).count();
    let big = units().filter(|unit| unit[0] == 0 && unit[1] != 0).count();
    let zeros = little.max(big);
    let is_utf16 = bytes.len().is_multiple_of(2) && zeros >= 3 && zeros * 40 >= bytes.len();
    is_utf16.then_some(if little > big { UTF_16LE } else { UTF_16BE })
}

/// Whether this is UTF-8 with a few stray bytes, which any other reading would garble throughout.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut sound, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        stray += usize::from(!chunk.invalid().is_empty());
    }
    sound >= 3 * stray
}

fn with_unix_line_ends(text: Cow<'_, str>) -> String {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    }
}
