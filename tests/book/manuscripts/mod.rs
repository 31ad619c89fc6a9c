//! manuscripts
