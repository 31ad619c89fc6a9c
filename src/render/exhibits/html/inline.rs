//! A computed value in prose, and the remarks that follow one. Start at [`value_html`].

use crate::diagnostic::Diagnostic;
use crate::exhibit::{Notation, Reservation};
use crate::render::escape::Escaped;
use crate::render::messages::Messages;
use crate::render::tex::{MathStyle, Typesetter};

/// Stands for a value whose cell has not run.
pub(crate) const PENDING_VALUE: &str = r#"<span class="value pending">…</span>"#;

pub(crate) fn value_html(notation: &Notation, typesetter: &Typesetter) -> String {
    let html = match notation {
        Notation::Number(_) | Notation::Text(_) => typesetter.plain(notation),
        _ => typesetter.typeset(notation, MathStyle::Inline),
    };
    format!(r#"<span class="value">{html}</span>"#)
}

pub(crate) fn reservation_html(reservation: Reservation, messages: &Messages) -> String {
    let [word, reason] =
        [reservation.id(), reservation.reason_id()].map(|id| Escaped(messages.word(id)));
    format!(r#" <small class="probable" title="{reason}">{word}</small>"#)
}

/// What a diagnostic is about, shown where it stands.
pub(crate) fn mistake_html(source: &str, message: &str) -> String {
    let title = match message {
        "" => String::new(),
        _ => format!(r#" title="{}""#, Escaped(message)),
    };
    format!(
        r#"<span class="prose-error"{title}>{}</span>"#,
        Escaped(source)
    )
}

/// The source and the message of the mistake that stands for a failed value.
pub(crate) fn failure_texts(code: &str, error: &Diagnostic) -> (String, String) {
    (format!("{code}: {}", error.message), error.hints.join("; "))
}
