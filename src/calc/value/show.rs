//! Values as notation, as exhibits and as plain text. Start at [`Value::exhibit`].

use std::sync::Arc;

use dashu_int::IBig;
use serde::Serialize;

use super::number::{Number, any_number};
use super::object::{Drawable, Placement};
use super::{Range, Value};
use crate::budget::Budget;
use crate::budget::limits::{NESTING, SHOWN_BYTES, SHOWN_ITEMS};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Bracket, Exhibit, Notation, Panel, Panels};

/// A longer range is shown by its ends.
const LONGEST_FULL_RANGE: u8 = 20;

/// An error message quotes at most this many characters of a value.
const LONGEST_QUOTATION: usize = 120;

/// What quoting a value may cost. No block pays for it, so it is about a tenth of a millisecond.
const QUOTATION_STEPS: u64 = 20_000;

/// The cost of making one part of a formula, and of drawing it later.
const STEPS_PER_ITEM: u64 = 40;

/// The size of an exhibit as the cache stores it.
pub(crate) fn exhibit_bytes(exhibit: &Exhibit) -> usize {
    stored_bytes(exhibit)
}

/// Its size on the page, where the sign between panels is written again for each gap.
pub(crate) fn shown_bytes(exhibit: &Exhibit) -> usize {
    stored_bytes(exhibit).saturating_add(repeated_bytes(exhibit))
}

fn repeated_bytes(exhibit: &Exhibit) -> usize {
    let Exhibit::Panels(Panels { panels, between }) = exhibit else {
        return 0;
    };
    let sign = between.as_ref().map_or(0, stored_bytes);
    let own = sign.saturating_mul(panels.len().saturating_sub(2));
    let inner = panels.iter().map(|panel| repeated_bytes(&panel.content));
    inner.fold(own, usize::saturating_add)
}

fn stored_bytes(part: &impl Serialize) -> usize {
    let counter = postcard::ser_flavors::Size::default();
    postcard::serialize_with_flavor(part, counter).unwrap_or(usize::MAX)
}

/// Makes one formula of an exhibit. A table may have any number, each of them within the limits.
fn drawn(
    budget: &mut Budget,
    make: impl FnOnce(&mut Budget) -> Result<Notation, Fault>,
) -> Result<Notation, Fault> {
    let formula = budget.drawing(make)?;
    budget.count_drawn(stored_bytes(&formula))?;
    Ok(formula)
}

impl Value {
    /// What a block shows for this value.
    pub fn exhibit(&self, budget: &mut Budget) -> Result<Exhibit, Fault> {
        if let Some(text) = self.as_str() {
            return Ok(Exhibit::Text(text.to_owned()));
        }
        match budget.drawing(|budget| self.drawing(budget))? {
            Some(drawing) => Ok(drawing),
            None => self.formula(budget).map(Exhibit::Formula),
        }
    }

    /// Its own exhibit, or a panel for each item if it is a collection of values that have one.
    pub(in crate::calc) fn drawing(&self, budget: &mut Budget) -> Result<Option<Exhibit>, Fault> {
        if let Some(drawable) = self.as_drawable() {
            return drawable.exhibit(budget).map(Some);
        }
        let parts: Vec<(Option<&Value>, &Value)> = match (self, self.as_slice()) {
            (Self::Dict(dict), _) if dict.iter().all(|(_, part)| part.has_exhibit()) => dict
                .iter()
                .map(|(key, part)| (Some(key.value()), part))
                .collect(),
            (_, Some(items)) if items.iter().all(Self::has_exhibit) => {
                items.iter().map(|part| (None, part)).collect()
            }
            _ => return Ok(None),
        };
        let panels = Self::panels(&parts, budget)?;
        let are_formulas = panels
            .iter()
            .all(|panel| matches!(panel.content, Exhibit::Formula(_)));
        Ok((!are_formulas).then_some(Exhibit::Panels(Panels {
            panels,
            between: None,
        })))
    }

    /// A panel for each value, under its title if it has one.
    pub fn panels(
        parts: &[(Option<&Value>, &Value)],
        budget: &mut Budget,
    ) -> Result<Vec<Panel>, Fault> {
        let mut bytes = 0;
        let mut panels = Vec::new();
        for (title, part) in parts {
            let content = part.exhibit(budget)?;
            bytes += shown_bytes(&content) + 16;
            SHOWN_BYTES.check(bytes)?;
            let title = title.map(|title| title.cell(budget)).transpose()?;
            panels.push(Panel { title, content });
        }
        Ok(panels)
    }

    /// Whether it has an exhibit of its own, as a table or a chart has.
    pub(in crate::calc) fn has_exhibit(&self) -> bool {
        self.as_drawable().is_some()
    }

    fn as_drawable(&self) -> Option<&dyn Drawable> {
        self.as_object()?.as_drawable()
    }

    /// The value in a formula. A table becomes a list of its rows.
    pub fn notation(&self, budget: &mut Budget) -> Result<Notation, Fault> {
        drawn(budget, |budget| self.formula(budget))
    }

    /// Its notation, for a caller that drops it or counts it in another way.
    fn formula(&self, budget: &mut Budget) -> Result<Notation, Fault> {
        budget.drawing(|budget| NotationBuilder::new(budget, false).outermost(self))
    }

    /// The value in a table or a grid, where a nimber needs no star.
    pub fn cell(&self, budget: &mut Budget) -> Result<Notation, Fault> {
        match self {
            Self::Object(object) if !self.has_exhibit() => {
                drawn(budget, |budget| object.notation(Placement::Cell, budget))
            }
            _ => self.notation(budget),
        }
    }

    /// The value as `str` gives it.
    pub fn text(&self, budget: &mut Budget) -> Result<String, Fault> {
        Ok(plain(&self.formula(budget)?))
    }

    /// The value as an error message quotes it, if that can be done quickly.
    pub fn brief(&self) -> Option<String> {
        let mut budget = Budget::new(QUOTATION_STEPS, Arc::default()).allowing(1_000_000);
        let text = plain(
            &NotationBuilder::new(&mut budget, true)
                .print(self, 0)
                .ok()?,
        );
        let end = text.char_indices().nth(LONGEST_QUOTATION);
        Some(end.map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end])))
    }
}

/// A formula as an error message or a string gives it, with the theme's words named by their ids.
pub(in crate::calc) fn plain(notation: &Notation) -> String {
    notation.plain(&|words| {
        words
            .id
            .rsplit('.')
            .next()
            .unwrap_or_default()
            .replace('-', " ")
    })
}

struct NotationBuilder<'a> {
    budget: &'a mut Budget,
    /// Set for an error message, which gives a list's items however a page would show it, and
    /// needs only the start of a long value.
    is_quotation: bool,
    items: usize,
    bytes: usize,
}

impl<'a> NotationBuilder<'a> {
    fn new(budget: &'a mut Budget, is_quotation: bool) -> Self {
        Self {
            budget,
            is_quotation,
            items: 0,
            bytes: 0,
        }
    }

    /// A string is quoted only inside a collection.
    fn outermost(&mut self, value: &Value) -> Result<Notation, Fault> {
        match value.as_str() {
            Some(text) => self.text(text.to_owned()).map(Notation::Text),
            None => self.print(value, 0),
        }
    }

    fn print(&mut self, value: &Value, depth: usize) -> Result<Notation, Fault> {
        NESTING.check(depth)?;
        SHOWN_ITEMS.check(self.items)?;
        self.items += 1;
        self.budget.spend(STEPS_PER_ITEM)?;
        if let Some(formula) = self.own_formula(value)? {
            return Ok(formula);
        }
        Ok(match value.underlying() {
            Value::Boolean(truth) => Notation::Function(truth.to_string()),
            any_number!() => self.number(value.to_number()?)?,
            Value::String(text) => self.string(text.as_str())?,
            Value::File(file) => Notation::Text(format!("\"{}\"", file.path)),
            Value::List(list) => self.list(Bracket::Square, list.items().iter(), depth)?,
            Value::Tuple(list) => self.list(Bracket::Round, list.items().iter(), depth)?,
            Value::Set(set) if set.len() == 0 => Notation::Symbol('∅'),
            Value::Set(set) => {
                self.list(Bracket::Curly, set.iter().map(|key| key.value()), depth)?
            }
            Value::Range(range) => self.range(range)?,
            Value::Dict(dict) => {
                let mut entries = Vec::new();
                for (key, value) in dict.iter() {
                    if self.has_enough() {
                        break;
                    }
                    let (key, value) = (
                        self.print(key.value(), depth + 1)?,
                        self.print(value, depth + 1)?,
                    );
                    entries.push(Notation::Row(vec![key, Notation::Separator(':'), value]));
                }
                Notation::list(Bracket::Curly, entries)
            }
            Value::Object(object) => {
                self.counted(|budget| object.notation(Placement::Formula, budget))?
            }
            Value::Builtin(builtin) => Notation::Function(builtin.name().to_owned()),
            Value::Function(closure) => match &closure.captures.routine.function.name {
                Some(name) => Notation::Function(name.to_string()),
                None => {
                    return Err(fault!("a lambda cannot be shown").hint("call it, or `plot` it"));
                }
            },
            Value::Generator(_) => {
                return Err(fault!("a generator cannot be shown")
                    .hint("make a list of it with square brackets"));
            }
        })
    }

    /// The exhibit of a value such as a factorisation, if that is a formula and not a picture.
    fn own_formula(&mut self, value: &Value) -> Result<Option<Notation>, Fault> {
        let Some(drawable) = value.as_drawable() else {
            return Ok(None);
        };
        if self.is_quotation && value.as_slice().is_some() {
            return Ok(None);
        }
        match self.budget.drawing(|budget| drawable.exhibit(budget))? {
            Exhibit::Formula(formula) => self.counted(|_| Ok(formula)).map(Some),
            _ => Ok(None),
        }
    }

    /// Counts a formula that was made elsewhere towards the size of this one.
    fn counted(
        &mut self,
        make: impl FnOnce(&mut Budget) -> Result<Notation, Fault>,
    ) -> Result<Notation, Fault> {
        let formula = make(self.budget)?;
        self.text(plain(&formula))?;
        Ok(formula)
    }

    fn text(&mut self, text: String) -> Result<String, Fault> {
        self.bytes += text.len();
        SHOWN_BYTES.check(self.bytes)?;
        self.budget.allocate(text.len())?;
        Ok(text)
    }

    fn string(&mut self, mut text: &str) -> Result<Notation, Fault> {
        if self.is_quotation
            && let Some((end, _)) = text.char_indices().nth(LONGEST_QUOTATION)
        {
            text = &text[..end];
        }
        self.text(format!("\"{text}\"")).map(Notation::Text)
    }

    /// Whether a quotation is sure to be cut off before this point. Each item has a character, and
    /// a character has at most four bytes.
    fn has_enough(&self) -> bool {
        self.is_quotation && self.items.max(self.bytes / 4) > LONGEST_QUOTATION
    }

    fn number(&mut self, number: Number<'_>) -> Result<Notation, Fault> {
        number.notation(&mut self.bytes, self.budget)
    }

    fn list<'v>(
        &mut self,
        bracket: Bracket,
        items: impl Iterator<Item = &'v Value>,
        depth: usize,
    ) -> Result<Notation, Fault> {
        let items =
            items.map_while(|item| (!self.has_enough()).then(|| self.print(item, depth + 1)));
        Ok(Notation::list(
            bracket,
            items.collect::<Result<Vec<_>, _>>()?,
        ))
    }

    fn range(&mut self, range: &Range) -> Result<Notation, Fault> {
        let is_long = *range.length() > IBig::from(LONGEST_FULL_RANGE);
        let shown = if is_long {
            3
        } else {
            LONGEST_FULL_RANGE.into()
        };
        let items = range.items().take(shown).map(|item| self.print(&item, 0));
        let mut items = items.collect::<Result<Vec<_>, _>>()?;
        if is_long {
            items.extend([
                Notation::Symbol('…'),
                self.number(Value::from(range.at(&(range.length() - 1))).to_number()?)?,
            ]);
        }
        Ok(Notation::list(Bracket::Square, items))
    }
}
