//! mexbook turns Markdown chapters with computation blocks into a website.

mod source;

mod diagnostic;

mod budget;

mod maths;

mod exhibit;

mod calc;

mod builtins;

mod document;

mod run;

mod render;

mod site;

mod disk;

mod serve;

mod cli;
