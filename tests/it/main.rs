//! Tests of the program as its users run it, in one binary so that it links once.

mod build;
mod checks;
mod compare;
mod cookbook;
mod damage;
mod data;
mod draw;
mod editor;
mod errors;
mod exports;
mod games;
mod keywords;
mod library;
mod lost_work;
mod modules;
mod pictures;
mod playtest;
mod preview;
mod reference_pictures;
mod released;
mod rulebook;
mod settings;
mod sheets;
mod support;
