//! Tests that take books in memory through every stage.

mod own_book;
mod warm_builds;
