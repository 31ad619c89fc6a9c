//! A title outside its own page: in the contents, or in a reference. Start at [`title_html`].

use super::Style;
use crate::document::{Title, TitlePart};
use crate::render::escape::Escaped;
use crate::render::tex::{Formula, Layout, Typesetter, plain_text};

/// An entry of the contents as HTML, with its formulas typeset.
pub(crate) fn title_html(title: &Title, style: Style) -> String {
    typeset_title(title, &mut Typesetter::new(style.macros, style.messages))
}

pub(super) fn typeset_title(title: &Title, typesetter: &mut Typesetter) -> String {
    let html = |part: &TitlePart| match part {
        TitlePart::Text(text) => Escaped(text).to_string(),
        TitlePart::Code(code) => format!("<code>{}</code>", Escaped(code)),
        // It may use a macro or a value that only its own chapter knows.
        TitlePart::Formula(tex) => (typesetter.formula(&Formula::new(tex, Layout::Inline)))
            .unwrap_or_else(|_| Escaped(&plain_text(tex)).to_string()),
    };
    title.parts().iter().map(html).collect()
}

pub(super) fn title_text(title: &Title) -> String {
    let text = |part: &TitlePart| match part {
        TitlePart::Text(text) | TitlePart::Code(text) => text.clone(),
        TitlePart::Formula(tex) => plain_text(tex),
    };
    title.parts().iter().map(text).collect()
}
