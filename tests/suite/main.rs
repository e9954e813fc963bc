//! Tests through the binary and the public API. They are one program, so that polars is linked once.

mod comparing;
mod decoders;
mod files;
mod formats;
mod hostile;
mod marked;
mod matching;
mod mention_agreement;
mod mention_detection;
mod metrics;
mod mining;
mod models;
mod overlap;
mod report;
mod scoring;
mod stats;
mod studies;
mod support;
mod tables;
mod word_vectors;
