//! Tests of the program as its users run it, in one binary so that it links once.

mod checks;
mod damage;
mod data;
mod build;
mod draw;
mod games;
mod sheets;
mod rulebook;
mod support;
