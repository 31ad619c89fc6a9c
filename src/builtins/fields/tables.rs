//! The tables of a finite ring, with its subfields shaded and its zero divisors marked.

use dashu_base::Gcd;

use crate::budget::{Budget, limits};
use crate::builtins::algebra::{
    FiniteField, FiniteRing, element_cell, element_notation, require_finite_field,
};
use crate::builtins::tables::{TableHeadings, TableOptions};
use crate::calc::{Error, FromValue, Machine, Outcome, Topic, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Exhibit, Heatmap, Message, Notation, Table};
use crate::maths::fields::{Element, Ring};

/// No page shows a table of more elements whole, so a heat map goes above it.
const LARGEST_WITHOUT_MAP: usize = 64;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function(
            "addition_table(R, corner=, highlight=, style=\"polynomials\")",
            |machine: &mut Machine, FiniteRing(ring), options, style| {
                ring_table(machine, ring, RingOperation::Sum, options, style)
            },
        )
        .about(
            "The sums of a finite ring, with its subfields shaded. `style` writes the elements \
             as `\"polynomials\"`, as their `\"numbers\"`, or, in a field, as `\"powers\"` of \
             the first primitive element, which also sets their order. Above 64 elements a heat \
             map comes first.",
        )
        .example(
            "rows(addition_table(Zmod(3)))",
            "[[0, 1, 2], [1, 2, 0], [2, 0, 1]]",
        )
        .picture("addition_table(nim_field(16))");
    topic
        .function(
            "multiplication_table(R, corner=, highlight=, style=\"polynomials\")",
            |machine: &mut Machine, FiniteRing(ring), options, style| {
                ring_table(machine, ring, RingOperation::Product, options, style)
            },
        )
        .about(
            "The products of a finite ring, shown as `addition_table` shows its sums. Unless you \
             give `highlight`, it marks each 0 that is a product of zero divisors.",
        )
        .example("multiplication_table(GF(4))[2]", "[0, z, z + 1, 1]")
        .picture("multiplication_table(GF(9), style=\"powers\")");
    topic
        .function("power_table(F, corner=, highlight=)", power_table)
        .about(
            "The powers of the first primitive element of a finite field, from the 0th. A row \
             holds the exponent, the power, its number if that looks different, and its order. \
             The powers that lie in a subfield are shaded.",
        )
        .example(
            "[row[1] for row in power_table(GF(7))]",
            "[1, 3, 2, 6, 4, 5]",
        )
        .picture("power_table(GF(16))");
}

#[derive(Clone, Copy, PartialEq)]
enum RingOperation {
    Sum,
    Product,
}

/// How a table writes its elements.
#[derive(Clone, Copy, PartialEq)]
enum ElementStyle {
    Polynomials,
    Numbers,
    Powers,
}

const STYLES: [(&str, ElementStyle); 3] = [
    ("polynomials", ElementStyle::Polynomials),
    ("numbers", ElementStyle::Numbers),
    ("powers", ElementStyle::Powers),
];

impl FromValue for ElementStyle {
    fn kind() -> String {
        "\"polynomials\", \"numbers\" or \"powers\"".to_owned()
    }

    fn from_value(value: Value, _: &mut Machine) -> Outcome<Self> {
        let typed = value.as_str().ok_or_else(|| Self::mismatch(&value))?;
        let known = STYLES.into_iter().find(|(name, _)| *name == typed);
        let unknown = || {
            fault!("there is no style {}", value.quoted())
                .suggest(typed, STYLES.map(|(name, _)| name))
        };
        Ok(known.ok_or_else(unknown)?.1)
    }
}

/// The number of an element of a ring that is small enough to list.
fn index(element: &Element) -> usize {
    element.small_index().unwrap_or(0)
}

fn index_of(value: &Value) -> usize {
    value.as_member().map_or(0, |member| index(&member.element))
}

fn ring_table(
    machine: &mut Machine,
    ring: Ring,
    operation: RingOperation,
    options: TableOptions,
    style: ElementStyle,
) -> Outcome {
    let budget = &mut machine.budget;
    let size = ring.listed_size()?;
    limits::ITEMS.check(size.saturating_mul(size))?;
    budget.allocate(size * size * Value::BYTES)?;
    budget.spend_each(size * size, 8)?;
    let mut order: Vec<Element> = ring.elements().collect();
    if style == ElementStyle::Powers {
        require_finite_field(&ring).map_err(|fault| Error::in_argument("style", fault))?;
        let powers = ring.powers(&ring.primitive_element(budget)?, size - 1, budget)?;
        order.splice(1.., powers);
    }
    // Equal cells share one value.
    let values = Vec::from_iter(ring.elements().map(|it| Value::element(&ring, it)));
    let value = |element: &Element| values[index(element)].clone();
    let apply = match operation {
        RingOperation::Sum => Ring::add,
        RingOperation::Product => Ring::multiply,
    };
    let mut rows = Vec::new();
    for a in &order {
        let row = order
            .iter()
            .map(|b| Ok(value(&apply(&ring, a, b, budget)?)));
        rows.push(row.collect::<Result<_, Fault>>()?);
    }
    let sign = match (operation, ring.tower().is_some()) {
        (RingOperation::Sum, false) => '+',
        (RingOperation::Sum, true) => '⊕',
        (RingOperation::Product, false) => '×',
        (RingOperation::Product, true) => '⊗',
    };
    let headings = TableHeadings {
        header: order.iter().map(value).collect(),
        row_header: order.iter().map(value).collect(),
        operation: Some(Notation::Operator(sign)),
    };
    let decoration = RingTableDecoration {
        marks_zero_divisors: operation == RingOperation::Product && options.highlight.is_none(),
        ring,
        order,
        style,
    };
    headings.decorated(machine, rows, options, move |table, rows, budget| {
        decoration.apply(table, rows, budget)
    })
}

/// Adds the chosen spellings, shaded subfields and marked zero divisors to a ring's table.
struct RingTableDecoration {
    ring: Ring,
    /// The element of each row, and of each column.
    order: Vec<Element>,
    style: ElementStyle,
    marks_zero_divisors: bool,
}

impl RingTableDecoration {
    fn apply(
        &self,
        mut table: Table,
        rows: &[Value],
        budget: &mut Budget,
    ) -> Result<Exhibit, Fault> {
        let spellings = self.spellings(budget)?;
        let shades = SubfieldShades::of(&self.ring, budget)?;
        let spelling = |element| spellings[index(element)].clone();
        table.header = self.order.iter().map(spelling).collect();
        table.row_header.clone_from(&table.header);
        let mut entries: Vec<Vec<f64>> = Vec::new();
        let mut has_zero_divisors = false;
        for ((a, cells), row) in self.order.iter().zip(&mut table.rows).zip(rows) {
            let row = row.as_slice().unwrap_or_default();
            let results: Vec<usize> = row.iter().map(index_of).collect();
            for ((b, cell), &result) in self.order.iter().zip(cells).zip(&results) {
                let vanishes =
                    self.marks_zero_divisors && result == 0 && !a.is_zero() && !b.is_zero();
                has_zero_divisors |= vanishes;
                cell.marked |= vanishes;
                cell.shade = shades.common_to(&[a, b]);
                cell.content.clone_from(&spellings[result]);
            }
            entries.push(results.into_iter().map(|result| result as f64).collect());
        }
        table.legend = shades.legend();
        if has_zero_divisors {
            table
                .legend
                .push((None, Message::new("ring.zero-product").into()));
        }
        if self.order.len() <= LARGEST_WITHOUT_MAP {
            return Ok(Exhibit::Table(table));
        }
        let map = Heatmap {
            rows: entries,
            x_label: None,
            y_label: None,
        };
        Ok(Exhibit::Stack(vec![
            Exhibit::Heatmap(map),
            Exhibit::Table(table),
        ]))
    }

    /// How each element is written, by its number.
    fn spellings(&self, budget: &mut Budget) -> Result<Vec<Notation>, Fault> {
        let mut spellings = vec![Notation::blank(); self.order.len()];
        for (place, element) in self.order.iter().enumerate() {
            spellings[index(element)] = match self.style {
                ElementStyle::Numbers => index(element).into(),
                // 0, 1 and the primitive element itself come first.
                ElementStyle::Powers if place > 2 => {
                    element_cell(&self.ring, &self.order[2], budget)?.raised((place - 1).into())
                }
                _ => element_cell(&self.ring, element, budget)?,
            };
        }
        Ok(spellings)
    }
}

/// The sorted elements of each smaller field in a ring, from the largest to the smallest.
struct SubfieldShades(Vec<Vec<Element>>);

impl SubfieldShades {
    fn of(ring: &Ring, budget: &mut Budget) -> Result<Self, Fault> {
        let sizes = ring.subfield_sizes();
        let subfields = sizes.iter().rev().map(|size| ring.subfield(size, budget));
        subfields.collect::<Result<_, _>>().map(Self)
    }

    /// The shade of the smallest subfield that holds all these, or 0 if none does.
    fn common_to(&self, elements: &[&Element]) -> u8 {
        let holds = |subfield: &Vec<Element>| {
            elements
                .iter()
                .all(|element| subfield.binary_search(element).is_ok())
        };
        self.0
            .iter()
            .rposition(holds)
            .map_or(0, |level| level as u8 + 1)
    }

    fn legend(&self) -> Vec<(Option<u8>, Notation)> {
        let meaning = |subfield: &Vec<Element>| {
            Message::new("ring.subfield")
                .with("size", subfield.len())
                .into()
        };
        (1..).map(Some).zip(self.0.iter().map(meaning)).collect()
    }
}

fn power_table(
    machine: &mut Machine,
    FiniteField(field): FiniteField,
    options: TableOptions,
) -> Outcome {
    let budget = &mut machine.budget;
    let units = field.listed_size()? - 1;
    budget.allocate(units * 400)?;
    let base = field.primitive_element(budget)?;
    let powers = field.powers(&base, units, budget)?;
    let has_numbers = field.as_quotient().is_some();
    let mut rows = Vec::new();
    for (exponent, power) in powers.into_iter().enumerate() {
        let number = has_numbers.then(|| index(&power).into());
        let mut row = vec![exponent.into(), Value::element(&field, power)];
        row.extend(number);
        row.push((units / exponent.gcd(units)).into());
        rows.push(row);
    }
    TableHeadings::default().decorated(machine, rows, options, move |mut table, rows, budget| {
        let exponent = Notation::name("k");
        let power = element_notation(&field, &base, budget)?.raised(exponent.clone());
        table.header = vec![exponent, power];
        table
            .header
            .extend(has_numbers.then(|| Message::new("ring.number").into()));
        table.header.push(Message::new("ring.order").into());
        let shades = SubfieldShades::of(&field, budget)?;
        for (cells, row) in table.rows.iter_mut().zip(rows) {
            let power = row.as_slice().and_then(|row| row[1].as_member());
            let shade = power.map_or(0, |power| shades.common_to(&[&power.element]));
            cells.iter_mut().for_each(|cell| cell.shade = shade);
        }
        table.legend = shades.legend();
        Ok(Exhibit::Table(table))
    })
}
