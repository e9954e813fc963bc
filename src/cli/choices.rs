//! The library's choices as values of flags.

use clap::builder::PossibleValue;

use crate::{Choice, annotate, convert, document, format, mention, mining, overlap, perturb, resolve, score, study};

macro_rules! flag_values {
    ($($choice:ty,)*) => {$(
        impl clap::ValueEnum for $choice {
            fn value_variants<'a>() -> &'a [Self] {
                Self::CHOICES
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(PossibleValue::new(Choice::name(*self)).help(self.help()))
            }
        }
    )*};
}

flag_values! {
    annotate::Mode,
    convert::Replace,
    document::Format,
    format::Dialect,
    format::Ends,
    format::Lines,
    mention::Source,
    mining::Miner,
    mining::Preset,
    overlap::Unit,
    perturb::Change,
    resolve::Decoder,
    resolve::ModelName,
    resolve::Select,
    score::Importance,
    score::Matching,
    score::Metric,
    score::Preset,
    score::Singletons,
    score::Zeros,
    study::metrics::Experiment,
}
