//! Reads a page. Start at [`Html::main`].

/// A page, or a part of one.
#[derive(Debug, PartialEq, Eq)]
pub struct Html(pub String);

impl Html {
    /// What is inside `<main>`.
    #[track_caller]
    pub fn main(&self) -> Self {
        let (_, rest) = self.0.split_once("<main").expect("the page has no <main>");
        let inside = rest
            .split_once('>')
            .and_then(|(_, it)| it.rsplit_once("</main>"));
        Self(inside.expect("<main> is not closed").0.to_owned())
    }

    /// Without tags or the TeX source of formulas, and with runs of white space as one space.
    pub fn text(&self) -> String {
        let mut pieces = self.0.split('<');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces.filter(|piece| !piece.starts_with("annotation")) {
            text += piece.split_once('>').map_or("", |(_, after)| after);
        }
        let entities = [
            ("&lt;", "<"),
            ("&gt;", ">"),
            ("&quot;", "\""),
            ("&amp;", "&"),
        ];
        for (entity, character) in entities {
            text = text.replace(entity, character);
        }
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// How often some markup occurs.
    pub fn count(&self, markup: &str) -> usize {
        self.0.matches(markup).count()
    }

    #[track_caller]
    pub fn has(&self, markup: &str) -> &Self {
        assert!(self.0.contains(markup), "no {markup:?} in:\n{}", self.0);
        self
    }

    #[track_caller]
    pub fn lacks(&self, markup: &str) -> &Self {
        assert!(!self.0.contains(markup), "{markup:?} in:\n{}", self.0);
        self
    }

    /// Asserts that its [`Self::text`] holds these words.
    #[track_caller]
    pub fn shows(&self, words: &str) -> &Self {
        let text = self.text();
        assert!(text.contains(words), "no {words:?} in:\n{text}");
        self
    }
}
