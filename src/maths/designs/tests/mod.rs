//! Holds each construction against its definition. The checkers here see only lists of numbers, and
//! share no code with what they check.

mod arrays;
mod schedules;
mod squares;
