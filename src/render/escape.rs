//! Keeps text from becoming markup. Start at [`Escaped`].

use std::fmt;

/// Displays text so that it stays text in HTML or SVG content and in a quoted attribute.
pub(crate) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut written = 0;
        for (index, byte) in self.0.bytes().enumerate() {
            let entity = match byte {
                b'&' => "&amp;",
                b'<' => "&lt;",
                b'>' => "&gt;",
                b'"' => "&quot;",
                b'\0' => "\u{fffd}",
                _ => continue,
            };
            f.write_str(&self.0[written..index])?;
            f.write_str(entity)?;
            written = index + 1;
        }
        f.write_str(&self.0[written..])
    }
}
