//! Orders and labels the works that an edition cites. Start at [`list_works`].

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::collation::SortKey;
use super::{Use, references_path};
use crate::document::letters;
use crate::document::{CitationStyle, Name, Title, Work};

/// A work in its place in an edition's references.
#[derive(Debug, Hash)]
pub(crate) struct ListedWork {
    pub work: Arc<Work>,
    pub style: CitationStyle,
    /// Such as `3`, `BCG82` or `1982`, as the style has it. A work with no date has no year.
    pub label: String,
    /// The letter that tells it from works with the same label, or empty.
    pub suffix: String,
    /// The path in the site of the references.
    pub path: Arc<str>,
}

impl ListedWork {
    /// Its id among the references.
    pub fn id(&self) -> String {
        format!("ref-{}", self.work.key)
    }
}

/// Takes each citation in reading order. One by `\nocite` has no place.
pub(in crate::document) fn list_works(
    citations: Vec<(&Arc<Work>, Option<Use>)>,
    style: CitationStyle,
    folder: &str,
) -> Vec<(Arc<ListedWork>, Vec<Use>)> {
    let mut cited: IndexMap<&str, (&Arc<Work>, Vec<Use>)> = IndexMap::new();
    for (work, place) in citations {
        let (_, uses) = cited.entry(&work.key).or_insert((work, Vec::new()));
        uses.extend(place);
    }
    let mut cited: Vec<_> = cited.into_values().collect();
    if style != CitationStyle::Unsorted {
        cited.sort_by_cached_key(|(work, _)| order(work));
    }
    if style == CitationStyle::Alphabetic {
        cited.sort_by_cached_key(|(work, _)| SortKey::of(&abbreviated_names(work)));
    }
    let label = |(index, (work, _)): (usize, &(&Arc<Work>, _))| match style {
        CitationStyle::Numeric | CitationStyle::Unsorted => {
            (String::new(), (index + 1).to_string())
        }
        CitationStyle::Alphabetic => (String::new(), abbreviated_names(work) + &short_year(work)),
        CitationStyle::AuthorYear => (cited_names(work), work.year.clone()),
    };
    // Each label, after the names that a citation shows with it.
    let labels: Vec<_> = cited.iter().enumerate().map(label).collect();
    // How many works have each label, and how many of those have their letter yet.
    let mut counts: FxHashMap<_, (usize, usize)> = FxHashMap::default();
    for label in &labels {
        counts.entry(label).or_default().0 += 1;
    }
    let path: Arc<str> = references_path(folder).into();
    let mut listed = Vec::new();
    for ((work, uses), label) in cited.into_iter().zip(&labels) {
        let (total, so_far) = counts.entry(label).or_default();
        *so_far += 1;
        let work = ListedWork {
            work: Arc::clone(work),
            style,
            label: label.1.clone(),
            suffix: letters(if *total > 1 { *so_far } else { 0 }),
            path: Arc::clone(&path),
        };
        listed.push((Arc::new(work), uses));
    }
    listed
}

/// By authors, then by year, then by title.
fn order(work: &Work) -> (SortKey, String, SortKey, String) {
    let names = match &work.creators().list[..] {
        _ if !work.reading.is_empty() => work.reading.clone(),
        [] => title(work),
        names => names.iter().map(Name::sorted_as).collect(),
    };
    let title = SortKey::of(&title(work));
    (
        SortKey::of(&names),
        work.year.clone(),
        title,
        work.key.clone(),
    )
}

fn title(work: &Work) -> String {
    (work.field("title")).map_or_else(|| work.key.clone(), Title::source)
}

/// Differs between two works just when a citation names their authors differently.
fn cited_names(work: &Work) -> String {
    let names = work.creators();
    match &names.list[..] {
        [] => title(work),
        [only] if !names.has_others => only.family.clone(),
        [first, second] if !names.has_others => format!("{}&{}", first.family, second.family),
        [first, ..] => format!("{}+", first.family),
    }
}

/// Three letters of one author, the initials of up to four, or three initials and a plus sign.
fn abbreviated_names(work: &Work) -> String {
    let start = |name: &str, count| -> String {
        let letters = name.chars().filter(|letter| letter.is_alphanumeric());
        letters.take(count).collect()
    };
    let initials = |names: &[Name], count| -> String {
        let names = names.iter().take(count);
        names.map(|name| start(&name.family, 1)).collect()
    };
    let names = work.creators();
    match &names.list[..] {
        [] => start(&title(work), 3),
        list if list.len() > 4 || names.has_others => initials(list, 3) + "+",
        [only] => start(&only.family, 3),
        list => initials(list, 4),
    }
}

fn short_year(work: &Work) -> String {
    let digits = work.year.chars().filter(char::is_ascii_digit);
    digits.skip(2).take(2).collect()
}
