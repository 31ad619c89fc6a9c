//! Targets for TeX and for `dot` fences. Start at [`formula`].

use super::{text_of, two_parts};
use crate::drawing::read_dot;
use crate::render::messages::Messages;
use crate::render::tex::{FormulaSource, Macros, MathStyle, Typesetter, plain_text};
use crate::source::{Source, SourcePath};

/// A formula, and then a file of macros.
pub(super) fn formula(bytes: &[u8]) {
    let (tex, macros) = two_parts(bytes);
    let tex = text_of(tex);
    let (macros, faults) = Macros::parse(&Source::new(SourcePath::new("m"), &*text_of(macros)));
    for fault in faults {
        fault.report(false);
    }
    plain_text(&tex);
    let layout = match tex.starts_with(' ') {
        true => MathStyle::Inline,
        false => MathStyle::Display,
    };
    let mut typesetter = Typesetter::new(&macros, Messages::english());
    let error = match typesetter.expand(&FormulaSource::new(&tex, layout)) {
        Ok(Some(expanded)) => {
            expanded.portable_source(layout);
            typesetter.html(&expanded).err()
        }
        Ok(None) => None,
        Err(error) => Some(error),
    };
    if let Some(error) = error {
        assert!(!error.message.starts_with("katex-rs failed"));
        let is_inside = error.place.is_none_or(|place| tex.get(place).is_some());
        assert!(is_inside, "an error points outside its formula");
    }
}

/// The text of a `dot` fence.
pub(super) fn dot(bytes: &[u8]) {
    read_dot(&text_of(bytes)).ok();
}
