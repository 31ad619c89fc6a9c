//! The font files that `maths-fonts.css` names. Start at [`font_files`].

use std::borrow::Cow;

const FACES: [&str; 20] = [
    "AMS-Regular",
    "Caligraphic-Bold",
    "Caligraphic-Regular",
    "Fraktur-Bold",
    "Fraktur-Regular",
    "Main-Bold",
    "Main-BoldItalic",
    "Main-Italic",
    "Main-Regular",
    "Math-BoldItalic",
    "Math-Italic",
    "SansSerif-Bold",
    "SansSerif-Italic",
    "SansSerif-Regular",
    "Script-Regular",
    "Size1-Regular",
    "Size2-Regular",
    "Size3-Regular",
    "Size4-Regular",
    "Typewriter-Regular",
];

/// The licence asks that every copy of the fonts carry this notice.
const NOTICE: &[u8] = include_bytes!("OFL.txt");

/// The name and bytes of each file of the site's `fonts` folder.
pub(crate) fn font_files() -> impl Iterator<Item = (String, Cow<'static, [u8]>)> {
    let fonts = FACES.iter().filter_map(|face| {
        let name = format!("KaTeX_{face}.ttf");
        let bytes = ratex_katex_fonts::ttf_bytes(&name)?;
        Some((name, bytes))
    });
    fonts.chain([("OFL.txt".to_owned(), Cow::Borrowed(NOTICE))])
}
