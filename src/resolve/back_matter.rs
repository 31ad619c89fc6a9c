//! Lays out the references and the index. Start at [`Resolver::back_matter`].

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::phrases::{inside, joined, role, text};
use super::prose::{Nodes, Resolver};
use super::titles::resolve_title;
use super::{Address, Container, Role};
use crate::document::{
    BackMatter, CitationStyle, IndexLine, Initial, ListedWork, PlaceName, Title, Use, is_appendix,
    letters,
};

/// The id of each main term, for the entries that say "see".
type TermIds<'a> = FxHashMap<&'a Title, String>;

impl<'a> Resolver<'a> {
    pub fn back_matter(&self, back_matter: &'a BackMatter) -> Nodes<'a> {
        match back_matter {
            BackMatter::References(works) => self.references(works),
            BackMatter::Index(groups) => self.index(groups),
        }
    }

    /// The section that closes an article with the works that it cites.
    pub fn own_references(&self) -> Nodes<'a> {
        let article = self.page.article.as_ref();
        let references = article.and_then(|it| it.references.as_ref());
        let list = references.map_or_else(Vec::new, |it| self.back_matter(it));
        self.closing_section("references:", "references.title", list)
    }

    fn references(&self, works: &'a [(Arc<ListedWork>, Vec<Use>)]) -> Nodes<'a> {
        let items = works.iter().flat_map(|(listed, uses)| {
            let label = match listed.style {
                CitationStyle::AuthorYear => Vec::new(),
                _ => text(format!("[{}{}]", listed.label, listed.suffix)),
            };
            let label = inside(Container::Role(Role::WorkLabel, None), label);
            let uses = if self.page.article.is_some() {
                &[][..]
            } else {
                uses
            };
            let uses = self.worded("references.cited-in", self.uses(uses));
            let uses = inside(Container::Role(Role::Uses, None), uses);
            let entry = inside(Container::Paragraph, joined([self.work(listed), uses], " "));
            role(Role::Entry, Some(listed.id()), joined([label, entry], " "))
        });
        role(Role::Works, None, items.collect())
    }

    fn index(&self, groups: &'a [(Initial, Vec<IndexLine>)]) -> Nodes<'a> {
        let lines = groups.iter().flat_map(|(_, lines)| lines);
        let main_terms = lines.filter(|line| line.depth == 0).enumerate();
        let ids: TermIds = main_terms
            .map(|(index, line)| (&line.words, format!("term:{}", index + 1)))
            .collect();
        let (mut initials, mut columns) = (Vec::new(), Vec::new());
        for (index, (initial, lines)) in groups.iter().enumerate() {
            let name = || match initial {
                Initial::Symbol => text(self.word("index.symbols")),
                Initial::Letter(letter) => text(letter.to_string()),
                Initial::Other => text(self.word("index.others")),
            };
            let id = format!("initial:{}", index + 1);
            initials.push(self.link_to(&self.page.path, id.clone(), name()));
            columns.extend(role(Role::Initial, Some(id), name()));
            columns.extend(self.terms(lines, &ids));
        }
        let initials = role(Role::Initials, None, joined(initials, " "));
        joined([initials, role(Role::Index, None, columns)], "")
    }

    /// Lines of one depth, each followed by those under it.
    fn terms(&self, lines: &'a [IndexLine], ids: &TermIds) -> Nodes<'a> {
        let depth = lines.first().map_or(0, |line| line.depth);
        let families = lines.chunk_by(|_, next| next.depth > depth);
        let items = families.flat_map(|family| {
            let line = &family[0];
            let mut uses = self.uses(&line.uses);
            if !uses.is_empty() {
                uses.splice(..0, text(", "));
            }
            let uses = inside(Container::Role(Role::Uses, None), uses);
            let parts = [
                joined([self.quoted(&line.words), uses], ""),
                self.see("index.see", &line.see, ids),
                self.see("index.see-also", &line.see_also, ids),
            ];
            let id = ids.get(&line.words).filter(|_| depth == 0).cloned();
            // An arrow needs no comma before it.
            let is_arrow = !self.word("index.see").starts_with(char::is_alphabetic);
            let separator = if is_arrow { " " } else { ", " };
            let words = role(Role::Term, id, joined(parts, separator));
            let subterms = self.terms(&family[1..], ids);
            inside(Container::Item, joined([words, subterms], ""))
        });
        inside(Container::List(None), items.collect())
    }

    fn see(&self, id: &'static str, terms: &'a [Title], ids: &TermIds) -> Nodes<'a> {
        let terms = terms.iter().map(|term| match ids.get(term) {
            Some(id) => self.link_to(&self.page.path, id.clone(), self.quoted(term)),
            None => self.quoted(term),
        });
        let terms = joined(terms, "; ");
        if terms.is_empty() {
            return terms;
        }
        joined(
            [inside(Container::Emphasis, text(self.word(id))), terms],
            " ",
        )
    }

    /// Names each place once. Its later uses follow it as the letters b, c and so on.
    fn uses(&self, uses: &'a [Use]) -> Nodes<'a> {
        let places = uses.chunk_by(|one, next| one.path == next.path && one.place == next.place);
        let places = places.map(|uses| {
            let link = |(index, each): (usize, &'a Use)| {
                let mut words = match index {
                    0 => self.place_name(each),
                    _ => role(Role::LaterUse, None, text(letters(index + 1))),
                };
                if each.is_main {
                    words = inside(Container::Strong, words);
                }
                self.link_to(&each.path, each.id.clone(), words)
            };
            joined(uses.iter().enumerate().map(link), " ")
        });
        joined(places, ", ")
    }

    fn place_name(&self, place: &'a Use) -> Nodes<'a> {
        match &place.place {
            PlaceName::Section(number) => self.worded("place.section", text(number)),
            PlaceName::Chapter(number) if is_appendix(number) => {
                self.worded("place.appendix", text(&**number))
            }
            PlaceName::Chapter(number) => self.worded("place.chapter-number", text(&**number)),
            PlaceName::Title(title) => {
                let states = self.context.results.of_page(&place.path);
                resolve_title(title, states, &self.typesetter)
            }
        }
    }

    fn link_to(&self, path: &Arc<str>, id: String, words: Nodes<'a>) -> Nodes<'a> {
        let address = Address::of_id(path, id);
        inside(Container::Link { address, title: "" }, words)
    }
}
