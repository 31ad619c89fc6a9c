//! What is added to the end of a page to make a PDF of it. Start at [`additions`].

use serde_json::json;

use super::outline::Outline;
use super::{BAD_COVER, NO_FONT, PageNumbers, Paper, PdfOptions, READY};

/// A style sheet and a script. A browser moves them into the body, after all that is there.
pub(super) fn additions(options: &PdfOptions, outline: &Outline, numbers: &PageNumbers) -> String {
    let job = json!({
        "paper": match options.paper {
            Paper::A4 => "A4",
            Paper::Letter => "letter",
        },
        "cover": options.cover,
        "hasAllCases": options.has_all_cases,
        "heads": outline.running_heads,
        "bookmarks": Vec::from_iter(outline.bookmarks.iter().map(|it| &it.id)),
        "pages": Vec::from_iter(numbers),
        "reports": { "ready": READY, "noFont": NO_FONT, "badCover": BAD_COVER },
    });
    format!(
        "<style>{}</style>\n<script type=\"application/json\" id=\"mexbook:job\">{}</script>\n<script>{}</script>\n",
        include_str!("paper.css"),
        // No title can then end the element.
        job.to_string().replace('<', r"\u003c"),
        include_str!("paper.js"),
    )
}
