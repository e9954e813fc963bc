//! Tests through the binary and the public API. They are one program, so that polars is linked once.

mod files;
mod mention_agreement;
mod mention_detection;
mod metrics;
mod mining;
mod overlap;
mod stats;
mod support;
mod tables;
