//! Tells labels from works, and gathers an edition's citations and index marks.
//! Start at [`Linker::meaning`] and [`Linker::back_matter`].

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{ItemPlace, Linker, Page, PageLinks, ReferenceTarget};
use crate::diagnostic::{Diagnostic, Severity, fault};
use crate::document::back_matter::{index, list_works};
use crate::document::interface::ReferenceSummary;
use crate::document::{
    BackMatter, Edition, Item, Number, PlaceName, Spelling, Use, Work, citation_id, index_mark_id,
};

/// How Quarto's labels start. A bare `@name` that starts so is no ordinary prose.
const LABEL_PREFIXES: &str = "sec- eq- fig- tbl- thm- lem- cor- prp- cnj- def- exm- exr-";

/// In `\nocite`, it stands for every work.
const ALL_WORKS: &str = "*";

impl Linker<'_> {
    /// The label that a reference names. Gives `None` for a work, and for what is only prose.
    pub(super) fn meaning(
        &self,
        page: &Page,
        reference: &ReferenceSummary,
    ) -> Result<Option<ReferenceTarget>, Diagnostic<ItemPlace>> {
        let ReferenceSummary { name, spelling, .. } = reference;
        if spelling.may_name_label() {
            let mut target = self.target(page.edition, page, name);
            // At the start of a sentence, Quarto's authors write `@Fig-name`.
            if let (Ok(None), Some(name)) = (&target, quarto_label(name)) {
                target = self.target(page.edition, page, &name);
            }
            match target {
                Ok(None) => {}
                Err(mut ambiguous) if !spelling.is_strict() => {
                    ambiguous.severity = Severity::Warning;
                    return Err(ambiguous);
                }
                found => return found,
            }
        }
        let is_all = *spelling == Spelling::NoCite && name == ALL_WORKS && self.bibliography.is_set;
        match self.severity(reference) {
            Some(severity) if !is_all && self.work(reference).is_none() => Err(Diagnostic {
                severity,
                ..self.unknown(page, reference)
            }),
            _ => Ok(None),
        }
    }

    fn work(&self, reference: &ReferenceSummary) -> Option<&Arc<Work>> {
        let work = self.bibliography.works.get(&reference.name);
        work.filter(|_| reference.spelling.may_name_work())
    }

    /// How grave it is if a reference names nothing.
    fn severity(&self, reference: &ReferenceSummary) -> Option<Severity> {
        let (name, has_works) = (&reference.name, self.bibliography.is_set);
        match reference.spelling {
            Spelling::Ref | Spelling::Brackets => Some(Severity::Error),
            Spelling::Cref => Some(Severity::Warning),
            Spelling::Annotated | Spelling::Aside | Spelling::Cite | Spelling::NoCite
                if has_works =>
            {
                Some(Severity::Error)
            }
            Spelling::Annotated | Spelling::Cite | Spelling::NoCite => Some(Severity::Warning),
            Spelling::Aside | Spelling::Bare => {
                let is_like_label = quarto_label(name).is_some();
                let marks_key = |it: char| it.is_ascii_digit() || it.is_uppercase();
                let is_like_key = has_works && name.contains(marks_key);
                (is_like_label || is_like_key).then_some(Severity::Warning)
            }
        }
    }

    fn unknown(&self, page: &Page, reference: &ReferenceSummary) -> Diagnostic<ItemPlace> {
        let (name, spelling) = (&reference.name, reference.spelling);
        let bibliography = self.bibliography;
        let seeks_work = spelling.may_name_work() && bibliography.is_set;
        if let Some(place) = bibliography.broken.get(name).filter(|_| seeks_work) {
            let fault = fault!("the entry `{name}` cannot be cited, since it cannot be read");
            return fault.hint(format!("mend it at {place}")).into();
        }
        let mut fault = match (spelling.may_name_label(), seeks_work) {
            (true, true) => fault!("no label and no work in the bibliography is named `{name}`"),
            (true, false) => fault!("nothing has the label `{name}`"),
            (false, true) => fault!("no work in the bibliography has the key `{name}`"),
            (false, false) => fault!("`{name}` is cited, but the book has no bibliography"),
        };
        let labels = self.labels[page.edition].names();
        let labels = labels.take_while(|_| spelling.may_name_label());
        let keys = bibliography.works.keys().take_while(|_| seeks_work);
        fault = self.suggest(fault, name, labels.chain(keys.map(String::as_str)));
        if spelling.may_name_label() && !seeks_work {
            fault = fault.hint(format!(
                "`{{#{name}}}` gives it to a heading, environment, fence or display"
            ));
        }
        if matches!(
            spelling,
            Spelling::Bare | Spelling::Aside | Spelling::Annotated
        ) {
            fault = fault.hint(r"if this is only text, write `\@`");
        }
        if spelling.may_name_work() && !seeks_work {
            fault = fault.hint(r#"to cite a work, set `bibliography = "refs.bib"` under `[book]`"#);
        }
        fault.into()
    }

    /// The references and the index of one edition's pages, where there is anything to list. This
    /// also fills in the works that each page cites.
    pub(super) fn back_matter(
        &self,
        edition: &Edition,
        links: &mut [PageLinks],
    ) -> Vec<BackMatter> {
        let (mut citations, mut marks) = (Vec::new(), Vec::new());
        let mut lists_all = false;
        for (page, links) in edition.pages.iter().zip(&*links) {
            let is_kept = |item| !page.chapter.hidden.contains(&item);
            let references = page.chapter.references.iter().enumerate();
            for (index, reference) in references.filter(|it| is_kept(Item::Reference(it.0))) {
                let is_shown = reference.spelling != Spelling::NoCite;
                lists_all |= !is_shown && reference.name == ALL_WORKS;
                if let (None, Some(work)) = (&links.targets[index], self.work(reference)) {
                    let place = use_at(page, citation_id(index), reference.section.as_ref());
                    citations.push((work, is_shown.then_some(place)));
                }
            }
            let entries = page.chapter.index_marks.iter().enumerate();
            for (index, (entry, section)) in entries.filter(|it| is_kept(Item::IndexMark(it.0))) {
                marks.push((entry, use_at(page, index_mark_id(index), section.as_ref())));
            }
        }
        if lists_all {
            let mut all = Vec::from_iter(self.bibliography.works.values());
            all.sort_by_key(|work| &work.key);
            citations.extend(all.into_iter().map(|work| (work, None)));
        }
        let listed = list_works(citations, self.style, &edition.folder);
        let by_key: FxHashMap<_, _> = listed.iter().map(|(it, _)| (&it.work.key, it)).collect();
        for (page, links) in edition.pages.iter().zip(links) {
            let references = page.chapter.references.iter().zip(&links.targets);
            let works = references.map(|(reference, target)| {
                let work = self.work(reference).filter(|_| target.is_none())?;
                by_key.get(&work.key).copied().cloned()
            });
            links.works = works.collect();
        }
        let references = (!listed.is_empty()).then_some(BackMatter::References(listed));
        references.into_iter().chain(index(marks)).collect()
    }
}

/// The name with its prefix in lower case, if it starts as one of Quarto's labels does.
fn quarto_label(name: &str) -> Option<String> {
    LABEL_PREFIXES.split(' ').find_map(|prefix| {
        let (start, rest) = name.split_at_checked(prefix.len())?;
        (start.eq_ignore_ascii_case(prefix)).then(|| format!("{prefix}{rest}"))
    })
}

/// A place on a page, as the back matter names it.
fn use_at(page: &Page, id: String, section: Option<&Number>) -> Use {
    let place = match (&page.number, section) {
        (Some(_), Some(section)) => PlaceName::Section(page.full_number(section)),
        (Some(number), None) => PlaceName::Chapter(Arc::clone(number)),
        (None, _) => PlaceName::Title(page.title.clone()),
    };
    Use {
        path: Arc::clone(&page.path),
        id,
        place,
        is_main: false,
    }
}
