//! Compiles the Rust in the README and the manual, as doctests.
#![cfg(doctest)]

#[doc = include_str!("../README.md")]
struct Readme;
#[doc = include_str!("../docs/diagnosis.md")]
struct Diagnosis;
#[doc = include_str!("../docs/inspector.md")]
struct Inspector;
#[doc = include_str!("../docs/primitives.md")]
struct Primitives;
#[doc = include_str!("../docs/probes.md")]
struct Probes;
#[doc = include_str!("../docs/stages.md")]
struct Stages;
