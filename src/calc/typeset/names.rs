//! Names as they are printed: `alpha` is α, and `x1` is x₁. Start at [`letter`].

use crate::exhibit::Notation;

const GREEK: [(&str, char); 20] = [
    ("alpha", 'α'),
    ("beta", 'β'),
    ("gamma", 'γ'),
    ("delta", 'δ'),
    ("epsilon", 'ε'),
    ("zeta", 'ζ'),
    ("eta", 'η'),
    ("theta", 'θ'),
    ("kappa", 'κ'),
    ("mu", 'μ'),
    ("nu", 'ν'),
    ("xi", 'ξ'),
    ("pi", 'π'),
    ("rho", 'ρ'),
    ("sigma", 'σ'),
    ("tau", 'τ'),
    ("phi", 'φ'),
    ("chi", 'χ'),
    ("psi", 'ψ'),
    ("omega", 'ω'),
];

pub(super) fn letter(name: &str) -> Notation {
    if let Some(single) = single(name) {
        return Notation::name(single);
    }
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
    let (stem, index) = name.split_once('_').unwrap_or((stem, &name[stem.len()..]));
    let index = match single(index) {
        _ if !index.is_empty() && index.bytes().all(|byte| byte.is_ascii_digit()) => {
            Notation::number(index)
        }
        Some(single) => Notation::name(single),
        None => return Notation::name(name),
    };
    single(stem).map_or_else(
        || Notation::name(name),
        |stem| Notation::name(stem).subscript(index),
    )
}

/// The one letter that a name is or spells.
fn single(name: &str) -> Option<char> {
    let greek = GREEK
        .iter()
        .find(|(spelling, _)| *spelling == name)
        .map(|(_, letter)| *letter);
    greek.or_else(|| name.parse().ok())
}
