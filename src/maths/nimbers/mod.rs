//! nimbers
