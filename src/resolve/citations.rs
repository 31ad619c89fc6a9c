//! Words a group of references or citations in its sentence. Start at [`Resolver::reference_group`].

use super::phrases::{joined, role, text};
use super::prose::{Nodes, Resolver, Restriction};
use super::{Address, Container, ResolvedNode, Role};
use crate::document::{
    CitationStyle, ListedWork, ReferenceGroup, ReferenceItem, Spelling, Voice, citation_id,
    index_mark_id,
};

impl<'a> Resolver<'a> {
    pub fn reference_group(&mut self, group: &'a ReferenceGroup, out: &mut Nodes<'a>) {
        let (page, items) = (self.page, &group.items[..]);
        let cites = |item: &ReferenceItem| page.works[item.reference].is_some();
        let is_known = |item: &ReferenceItem| cites(item) || page.targets[item.reference].is_some();
        let is_in_brackets = |item: &ReferenceItem| {
            matches!(item.voice, Voice::Parenthetical | Voice::WithoutAuthors)
        };
        match group.spelling {
            Spelling::NoCite => {}
            _ if items.iter().all(|item| cites(item) && is_in_brackets(item)) => {
                out.extend(self.bracketed(items));
            }
            _ if group.spelling.is_strict() || items.iter().all(is_known) => {
                self.one_by_one(group, out);
            }
            // These may be prose, so their Markdown must still work.
            Spelling::Aside | Spelling::Annotated => {
                out.extend(text("["));
                self.one_by_one(group, out);
                out.extend(text("]"));
            }
            _ => out.extend(text(&group.written)),
        }
    }

    fn one_by_one(&mut self, group: &'a ReferenceGroup, out: &mut Nodes<'a>) {
        for item in &group.items {
            out.extend(text(item.separator));
            if let Some(listed) = &self.page.works[item.reference] {
                out.extend(self.citation(item, listed));
                continue;
            }
            out.extend(self.nodes(&item.before));
            if self.page.targets[item.reference].is_some() || group.spelling.is_strict() {
                self.reference(item.reference, out);
            } else {
                let name = &self.chapter.references[item.reference].name;
                let is_negated = item.voice == Voice::WithoutAuthors;
                out.extend(text(format!(
                    "{}@{name}",
                    if is_negated { "-" } else { "" }
                )));
            }
            out.extend(self.nodes(&item.after));
        }
    }

    fn citation(&mut self, item: &'a ReferenceItem, listed: &'a ListedWork) -> Nodes<'a> {
        let alone = std::slice::from_ref(item);
        let words = match item.voice {
            Voice::Parenthetical | Voice::WithoutAuthors => return self.bracketed(alone),
            Voice::Narrative => {
                let gap = text(self.word("references.before-brackets"));
                return joined([self.cited_names(listed), gap, self.bracketed(alone)], "");
            }
            Voice::Authors => self.cited_names(listed),
            Voice::Year => text(self.year(listed)),
        };
        self.with_notes(item, listed, words)
    }

    /// Such as `[1, 3]` or `(see Bouton 1901, p. 35; Conway 1976)`.
    fn bracketed(&mut self, items: &'a [ReferenceItem]) -> Nodes<'a> {
        let mut cited = Vec::new();
        let mut is_author_year = false;
        for item in items {
            let Some(listed) = &self.page.works[item.reference] else {
                continue;
            };
            is_author_year = listed.style == CitationStyle::AuthorYear;
            let words = match (is_author_year, item.voice) {
                (true, Voice::Parenthetical) => {
                    joined([self.cited_names(listed), text(self.year(listed))], " ")
                }
                (true, _) => text(self.year(listed)),
                (false, _) => text(format!("{}{}", listed.label, listed.suffix)),
            };
            cited.push(self.with_notes(item, listed, words));
        }
        if is_author_year {
            return self.worded("references.parentheses", joined(cited, "; "));
        }
        let has_notes = items.iter().any(|item| !item.after.is_empty());
        let separator = if has_notes { "; " } else { ", " };
        joined([text("["), joined(cited, separator), text("]")], "")
    }

    /// Links `words` to a work, and gives them the id that the references lead back to.
    fn with_notes(
        &mut self,
        item: &'a ReferenceItem,
        listed: &ListedWork,
        mut words: Nodes<'a>,
    ) -> Nodes<'a> {
        if self.restriction == Restriction::None {
            let references = match self.page.article {
                Some(_) => &self.page.path,
                None => &listed.path,
            };
            let link = Container::Reference {
                address: Address::of_id(references, listed.id()),
                is_numbered: false,
            };
            words = vec![ResolvedNode::Container(link, words)];
        }
        if self.restriction != Restriction::WordsOnly {
            words = role(Role::Citation, Some(citation_id(item.reference)), words);
        }
        joined(
            [self.nodes(&item.before), words, self.nodes(&item.after)],
            "",
        )
    }

    /// The empty place that the index leads back to.
    pub fn index_mark(&self, mark: usize, out: &mut Nodes<'a>) {
        if self.restriction != Restriction::WordsOnly {
            out.extend(role(Role::IndexMark, Some(index_mark_id(mark)), Vec::new()));
        }
    }
}
