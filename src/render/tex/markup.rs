//! Writes the tree that katex-rs built as the HTML that `maths.css` styles. Start at [`html`].

use katex::build_common::make_span;
use katex::dom_tree::{DomSpan, HtmlDomNode};
use katex::tree::VirtualNode;
use katex::types::CssProperty;
use katex::{ClassList, ParseError};

use super::Layout;

/// A run of this many characters with no chance to break may be wider than a phone's column.
const WIDE: usize = 20;

const EMPTY_ANNOTATION: &str = r#"<annotation encoding="application/x-tex"></annotation>"#;

/// A display is a box that scrolls, with any numbers beside it, so that the two never overlap.
pub(super) fn html(mut root: DomSpan, layout: Layout) -> Result<String, ParseError> {
    let mut numbers = Vec::new();
    if let Some(drawing) = drawing(&mut root) {
        for line in spans(&mut drawing.children) {
            if layout == Layout::Inline && length(&line.children) > WIDE {
                let run = std::mem::take(&mut line.children);
                line.children = vec![make_span(ClassList::Empty, run, None, None).into()];
                line.classes.push("maths-wide");
            }
            if !line.classes.contains("katex-tag") {
                numbers.extend(
                    line.children
                        .extract_if(.., |node| node.has_class("katex-tag")),
                );
            }
        }
        numbers.extend(
            drawing
                .children
                .extract_if(.., |node| node.has_class("katex-tag")),
        );
        skip_links(&mut drawing.children);
    }
    let mut html = root.to_markup()?.replacen(EMPTY_ANNOTATION, "", 1);
    if layout == Layout::Display {
        let numbers = numbers.iter().map(HtmlDomNode::to_markup);
        let numbers = numbers.collect::<Result<String, _>>()?;
        html = display(&html, &numbers);
    }
    Ok(with_sorted_attributes(&html))
}

fn display(formula: &str, numbers: &str) -> String {
    let numbers = match numbers {
        "" => String::new(),
        _ => format!(r#"<span class="katex maths-number">{numbers}</span>"#),
    };
    format!(r#"<span class="maths-display">{formula}{numbers}</span>"#)
}

/// The half of a formula that is drawn. The other half is its MathML.
fn drawing(span: &mut DomSpan) -> Option<&mut DomSpan> {
    if span.classes.contains("katex-html") {
        return Some(span);
    }
    spans(&mut span.children).find_map(drawing)
}

fn spans(nodes: &mut [HtmlDomNode]) -> impl Iterator<Item = &mut DomSpan> {
    nodes.iter_mut().filter_map(|node| match node {
        HtmlDomNode::DomSpan(span) => Some(span),
        _ => None,
    })
}

/// Takes links out of the tab order, since screen readers are given the MathML in their place.
fn skip_links(nodes: &mut [HtmlDomNode]) {
    for node in nodes {
        match node {
            HtmlDomNode::Anchor(link) => _ = link.attributes.insert("tabindex".into(), "-1".into()),
            HtmlDomNode::DomSpan(span) => skip_links(&mut span.children),
            HtmlDomNode::Fragment(fragment) => skip_links(&mut fragment.children),
            _ => {}
        }
    }
}

/// About how many half ems wide the nodes are. Of rows in a stack, the longest counts.
fn length(nodes: &[HtmlDomNode]) -> usize {
    let of_node = |node: &HtmlDomNode| match node {
        HtmlDomNode::Symbol(symbol) => unicode_width::UnicodeWidthStr::width(symbol.text.as_str()),
        HtmlDomNode::DomSpan(stack) if stack.classes.contains("vlist") => {
            stack.children.chunks(1).map(length).max().unwrap_or(0)
        }
        HtmlDomNode::DomSpan(span) => {
            let lengths = [
                CssProperty::Width,
                CssProperty::MarginRight,
                CssProperty::BorderRightWidth,
            ];
            let ems = lengths.iter().filter_map(|property| {
                span.style
                    .get(*property)?
                    .strip_suffix("em")?
                    .parse::<f64>()
                    .ok()
            });
            length(&span.children) + (2.0 * ems.sum::<f64>()).round() as usize
        }
        HtmlDomNode::Anchor(link) => length(&link.children),
        HtmlDomNode::Fragment(fragment) => length(&fragment.children),
        _ => 0,
    };
    nodes.iter().map(of_node).sum()
}

/// katex-rs writes attributes in the order of a randomly seeded hash, and builds must not differ.
///
/// It escapes `<`, `>` and `"` in text and in values, so those that are left are all markup.
fn with_sorted_attributes(html: &str) -> String {
    let mut sorted = String::with_capacity(html.len());
    let mut attributes = Vec::new();
    for piece in html.split_inclusive('>') {
        let tag = piece.rfind('<').unwrap_or(piece.len());
        let (Some(start), Some(end)) = (piece[tag..].find(' '), piece[tag..].rfind('"')) else {
            sorted.push_str(piece);
            continue;
        };
        let (start, end) = (tag + start, tag + end + 1);
        let mut is_in_value = false;
        attributes.extend(piece[start..end].split_inclusive(|character| {
            is_in_value ^= character == '"';
            character == '"' && !is_in_value
        }));
        attributes.sort_unstable();
        sorted.push_str(&piece[..start]);
        sorted.extend(attributes.drain(..));
        sorted.push_str(&piece[end..]);
    }
    sorted
}
