//! The one table of the kinds of environment, which every spelling looks up. Start at [`Kinds::find`].

use std::collections::BTreeMap;
use std::iter::successors;
use std::ops::Index;
use std::sync::{Arc, LazyLock};

use super::LabelKind;
use super::settings::EnvironmentSettings;

/// The counter of a kind that is not numbered.
pub(super) const NO_COUNTER: &str = "none";

/// How many kinds a counter's name is followed through. The last names itself, unless they form a circle.
const LONGEST_CHAIN: usize = 8;

/// Each row is a kind's name followed by its other names, its counter, and its look.
const BUILT_IN: [(&str, &str, &str); 22] = [
    ("theorem thm", "theorem", "theorem"),
    ("lemma lem", "theorem", "lemma"),
    ("corollary cor", "theorem", "corollary"),
    ("proposition prop prp", "theorem", "proposition"),
    ("definition def defn dfn", "theorem", "definition"),
    ("conjecture conj cnj", "theorem", "theorem"),
    ("axiom ax axm", "theorem", "definition"),
    ("claim clm", "theorem", "theorem"),
    ("example exm exa", "example", "example"),
    ("algorithm alg", "algorithm", "example"),
    ("exercise exr exe", "exercise", "exercise"),
    ("problem prob prb", "problem", "exercise"),
    ("remark rem rmk", NO_COUNTER, "remark"),
    ("proof pf prf", NO_COUNTER, "proof"),
    ("solution sol soln", NO_COUNTER, "solution"),
    ("hint", NO_COUNTER, "solution"),
    ("answer ans", NO_COUNTER, "solution"),
    ("note nte message", NO_COUNTER, "note"),
    ("tip", NO_COUNTER, "tip"),
    ("important imp", NO_COUNTER, "important"),
    ("warning wrn attention", NO_COUNTER, "warning"),
    ("caution cau", NO_COUNTER, "caution"),
];

/// The further kinds of Obsidian, mdbook-admonish and Zenn: their names, and their look.
const CALLOUTS: [(&str, &str); 11] = [
    ("abstract", "note"),
    ("summary tldr", "note"),
    ("info", "note"),
    ("todo", "note"),
    ("question help faq", "important"),
    ("success check done", "tip"),
    ("failure fail missing", "caution"),
    ("danger error", "caution"),
    ("bug", "caution"),
    ("quote cite", "example"),
    ("details", "solution"),
];

/// The built-in kinds, with a book's changes and additions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kinds(Arc<[Kind]>);

/// A row of a book's [`Kinds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct KindId(usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kind {
    /// In lower case. The theme's word for it is the message `prose.NAME`.
    pub name: String,
    other_names: Vec<&'static str>,
    /// The book's own word for it.
    pub title: Option<String>,
    counter: String,
    /// The class that the theme styles it by.
    pub look: &'static str,
    /// Whether a title takes the place of the kind's word, as it does in the tool that has it.
    pub is_callout: bool,
}

impl Kinds {
    pub(super) fn new(settings: &BTreeMap<String, EnvironmentSettings>) -> Self {
        let built_in = BUILT_IN.map(|(names, counter, look)| Kind::new(names, counter, look));
        let mut kinds = Vec::from(built_in);
        for (name, own) in settings {
            let name = name.to_lowercase();
            let counter = own
                .counter
                .as_ref()
                .map(|counter| counter.get_ref().0.to_lowercase());
            if let Some(kind) = kinds.iter_mut().find(|kind| kind.name == name) {
                kind.title = own.title.clone();
                kind.counter = counter.unwrap_or(kind.counter.clone());
                continue;
            }
            let counter = counter.unwrap_or(name.clone());
            kinds.push(Kind {
                title: own.title.clone().or_else(|| Some(capitalised(&name))),
                name,
                ..Kind::new("", &counter, "example")
            });
        }
        // A counter may be named by a kind that itself shares another's. Only the book's settings do so.
        for index in 0..kinds.len() {
            if !settings
                .keys()
                .any(|it| it.to_lowercase() == kinds[index].name)
            {
                continue;
            }
            let shared = |name: &String| {
                let named = kinds.iter().find(|kind| kind.is_numbered_as(name));
                named.map(|kind| kind.counter.clone())
            };
            let chain = successors(Some(kinds[index].counter.clone()), shared);
            let counter = chain.take(LONGEST_CHAIN).last().unwrap_or_default();
            if index >= BUILT_IN.len() {
                kinds[index].look = match counter.as_str() {
                    "theorem" => "theorem",
                    "exercise" | "problem" => "exercise",
                    _ => "example",
                };
            }
            kinds[index].counter = counter;
        }
        // These come last, so that a book's own `question` is found first.
        kinds.extend(CALLOUTS.map(|(names, look)| Kind {
            is_callout: true,
            ..Kind::new(names, NO_COUNTER, look)
        }));
        Self(kinds.into())
    }

    /// The kind that has this name or short name, in any letter case.
    pub(super) fn find(&self, name: &str) -> Option<KindId> {
        let name = name.to_lowercase();
        let by_other_name = || self.position(|kind| kind.other_names.contains(&name.as_str()));
        self.position(|kind| kind.name == name)
            .or_else(by_other_name)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|kind| kind.name.as_str())
    }

    /// The kind whose counter numbers this one, if any does.
    pub(super) fn counter(&self, kind: LabelKind) -> Option<LabelKind> {
        let id = match kind {
            LabelKind::Environment(id) => id,
            LabelKind::Equation | LabelKind::Table | LabelKind::Figure => return Some(kind),
            _ => return None,
        };
        match self[id].counter.as_str() {
            NO_COUNTER => None,
            "equation" => Some(LabelKind::Equation),
            "table" => Some(LabelKind::Table),
            "figure" => Some(LabelKind::Figure),
            counter => (self.position(|kind| kind.counter == counter)).map(LabelKind::Environment),
        }
    }

    /// Whether a kind is alone in a counter that is not called after it, as after a misspelling.
    pub(super) fn has_stray_counter(&self, id: KindId) -> bool {
        let Kind { name, counter, .. } = &self[id];
        counter != name
            && self.counter(LabelKind::Environment(id)) == Some(LabelKind::Environment(id))
            && self
                .0
                .iter()
                .filter(|kind| kind.counter == *counter)
                .count()
                == 1
    }

    fn position(&self, is_wanted: impl FnMut(&Kind) -> bool) -> Option<KindId> {
        self.0.iter().position(is_wanted).map(KindId)
    }
}

impl Default for Kinds {
    fn default() -> Self {
        static BUILT_IN_KINDS: LazyLock<Kinds> = LazyLock::new(|| Kinds::new(&BTreeMap::new()));
        BUILT_IN_KINDS.clone()
    }
}

impl Index<KindId> for Kinds {
    type Output = Kind;

    fn index(&self, id: KindId) -> &Kind {
        &self.0[id.0]
    }
}

impl Kind {
    fn new(names: &'static str, counter: &str, look: &'static str) -> Self {
        let mut names = names.split(' ');
        Self {
            name: names.next().unwrap_or_default().to_owned(),
            other_names: names.collect(),
            title: None,
            counter: counter.to_owned(),
            look,
            is_callout: false,
        }
    }

    /// Whether it starts folded unless its opening line says otherwise.
    pub fn is_folded(&self) -> bool {
        self.look == "solution"
    }

    /// Whether it gives away what an exercise asks for. A hint does not.
    pub fn is_solution(&self) -> bool {
        matches!(self.name.as_str(), "solution" | "answer")
    }

    fn is_numbered_as(&self, name: &str) -> bool {
        self.counter != NO_COUNTER && (self.name == name || self.other_names.contains(&name))
    }
}

fn capitalised(name: &str) -> String {
    let (first, rest) = name.split_at(name.ceil_char_boundary(1));
    first.to_uppercase() + rest
}
