//! Keeps the anchors that mdBook gave to headings, where they differ from ours. Start at [`add`].

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::document::{Chapter, Label, LabelKind, Naming, Node, Shape, Title, TitlePart};
use crate::render::tex::plain_text;

/// Puts an empty element with mdBook's id in each such heading, so that links from other sites
/// still arrive too. Every other id must be settled, since none of those gives way.
pub(super) fn add(chapter: &mut Chapter) {
    let mut nodes = std::mem::take(&mut chapter.nodes);
    visit(&mut nodes, chapter, &mut FxHashMap::default());
    chapter.nodes = nodes;
}

fn visit(nodes: &mut [Node], chapter: &mut Chapter, repeats: &mut FxHashMap<String, usize>) {
    for node in nodes {
        let Node::Element(element) = node else {
            continue;
        };
        let Shape::Heading { label, .. } = element.shape else {
            visit(&mut element.children, chapter, repeats);
            continue;
        };
        if chapter.labels[label].naming != Naming::Derived {
            continue;
        }
        let stems = stems(&chapter.labels[label].title);
        for stem in stems.into_iter().filter(|stem| !stem.is_empty()) {
            let count = repeats.entry(stem.clone()).or_default();
            let id = match *count {
                0 => stem,
                earlier => format!("{stem}-{earlier}"),
            };
            *count += 1;
            if chapter.ids.contains_key(&id) {
                continue;
            }
            let anchor = Node::Html(format!(r#"<span id="{id}"></span>"#));
            element.children.insert(0, anchor);
            chapter.ids.insert(id.clone(), chapter.labels.len());
            chapter.labels.push(Label {
                id,
                naming: Naming::Html,
                kind: LabelKind::Block,
                number: None,
                title: Title::default(),
                place: element.place.clone(),
            });
        }
    }
}

/// mdBook sees a formula's TeX, or after mdbook-katex the characters that are drawn for it.
fn stems(title: &Title) -> Vec<String> {
    let drawn = title.parts().iter().map(|part| match part {
        TitlePart::Formula(tex, _) => {
            // An accent is drawn apart from its letter.
            let text = plain_text(tex).replace(is_combining_mark, "");
            text.nfkc().filter(|it| it.is_alphanumeric()).collect()
        }
        other => other.source().to_owned(),
    });
    let mut stems = vec![title.source(), String::from_iter(drawn)];
    stems.dedup();
    let mut stems = Vec::from_iter(stems.iter().map(|words| id(words)));
    stems.dedup();
    stems
}

/// mdBook's rule. Unlike GitHub's, it lowers only ASCII, and makes a hyphen of any kind of space.
fn id(words: &str) -> String {
    let composed = (!words.is_ascii()).then(|| String::from_iter(words.nfc()));
    let spelled = composed
        .as_deref()
        .unwrap_or(words)
        .chars()
        .filter_map(|letter| match letter {
            '_' | '-' => Some(letter),
            _ if letter.is_whitespace() => Some('-'),
            _ => (letter.is_alphanumeric()).then(|| letter.to_ascii_lowercase()),
        });
    spelled.collect()
}
