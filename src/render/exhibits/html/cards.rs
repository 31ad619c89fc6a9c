//! Playing cards as HTML. Start at [`HtmlWriter::cards`].

use super::{HtmlWriter, class_if, classes};
use crate::exhibit::{Card, CardRow};
use crate::render::escape::Escaped;
use crate::render::exhibits::column::widest;

impl HtmlWriter<'_> {
    pub(super) fn cards(&mut self, rows: &[CardRow]) {
        let across = rows.iter().map(|row| row.cards.len()).fold(1, usize::max);
        let remark = widest(rows.iter().flat_map(|row| &row.remark), self.messages);
        write!(
            self,
            r#"<ul class="cards" style="--across:{across};--remark:{remark}">"#
        );
        for row in rows {
            let class = classes(&[class_if(row.fails, "fails")]);
            write!(self, r#"<li{class}><span class="hand">"#);
            for place in &row.cards {
                match place {
                    Some(card) => self.card(*card),
                    None => write!(self, "<span></span>"),
                }
            }
            write!(self, r#"</span> <span class="reading">"#);
            if let Some(remark) = &row.remark {
                write!(self, "{}", self.plain(remark));
            }
            if row.fails {
                self.screen_reader_note("cards.fails");
            }
            write!(self, "</span></li>");
        }
        write!(self, "</ul>");
    }

    fn card(&mut self, card: Card) {
        let kind = match card.face {
            'X' => "slot",
            '?' => "unknown",
            '*' => "joker",
            'J' | 'Q' | 'K' => "court",
            _ => "",
        };
        let class = classes(&["card", kind, class_if(card.marked, "marked")]);
        write!(self, "<span{class}");
        if let Some(value) = value(card.face) {
            write!(self, r#" data-value="{value}""#);
        }
        let face = if card.face == '*' { '★' } else { card.face };
        write!(self, ">{}</span>", Escaped(&face.to_string()));
    }
}

/// The number in a card's corner, which is how it is read in a play.
fn value(face: char) -> Option<usize> {
    "0A23456789TJQK".find(face)
}
