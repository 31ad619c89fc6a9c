//! tex
