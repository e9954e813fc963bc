//! Tests through the binary and the public API. They are one program, so that polars is linked once.

mod annotator;
mod comparing;
mod decoders;
mod derived_dependencies;
mod files;
mod formats;
mod hostile;
mod manual;
mod marked;
mod matching;
mod mention_agreement;
mod mention_detection;
mod metrics;
mod mining;
mod models;
mod overlap;
mod plain_text;
mod report;
mod scoring;
mod stats;
mod studies;
mod support;
mod tables;
mod word_vectors;
