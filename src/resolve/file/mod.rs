//! The model file: a header that names what the model was built on, and named parts. Version 1 is migrated on reading.

pub(super) mod header;
pub(super) mod languages;
pub(super) mod texts;
mod version1;

use std::path::Path;
use std::sync::Arc;

use self::header::Header;
use self::languages::Languages;
use self::texts::Texts;
use super::boosted::{Boosted, Scheme};
use super::confidence::Calibration;
#[cfg(feature = "neural")]
use super::deep::DeepModel;
use super::model::{Model, Section, Sections};
#[cfg(feature = "neural")]
use super::neural::{Thresholded, e2e::EndToEnd, seq2seq::Seq2Seq, transformer::Transformer, wiseman::Wiseman};
use super::pairwise::entity_centric::PairModels;
use super::pairwise::linear::LinearModel;
use super::pairwise::merging::Stacked;
use super::pairwise::scorer::Decoded;
use super::pairwise::tree::PairTree;
use super::rules::sieve::Sieve;
use crate::features::FeatureId;
use crate::output::versioned::Kind;
use crate::{Error, Place, Result};

pub(super) const FILE: Kind = Kind { name: "resolver", version: 2 };

/// What a resolver has learned of its corpus beside the links.
#[derive(Default)]
pub(super) struct Learned {
    pub scheme: Scheme,
    pub languages: Option<Languages>,
    pub texts: Option<Texts>,
    pub calibration: Option<Calibration>,
}

/// A model, or what is wrong with it.
type Loaded = Result<Arc<dyn Model>, String>;

macro_rules! learners {
    ($($(#[$meta:meta])* $name:literal: $type:ty,)*) => {
        $($(#[$meta])* impl Section for $type { const NAME: &str = $name; })*

        /// Each finds its model among the parts, if that is of its kind.
        const LEARNERS: &[fn(&Sections) -> Option<Loaded>] = &[$($(#[$meta])* |parts| {
            Some(parts.get::<$type>()?.map_err(|error| error.to_string()).and_then(checked))
        },)*];
    };
}

learners! {
    "sieve": Sieve,
    "boosted": Boosted,
    "tree": Decoded<PairTree>,
    "linear": Decoded<LinearModel>,
    "entity-centric": Stacked<PairModels>,
    #[cfg(feature = "neural")]
    "deep": Decoded<DeepModel>,
    #[cfg(feature = "neural")]
    "deep-entity": Stacked<Decoded<DeepModel>>,
    #[cfg(feature = "neural")]
    "wiseman": Decoded<Wiseman>,
    #[cfg(feature = "neural")]
    "e2e": Thresholded<EndToEnd>,
    #[cfg(feature = "neural")]
    "seq2seq": Thresholded<Seq2Seq>,
    #[cfg(feature = "neural")]
    "transformer": Transformer,
}

fn checked(model: impl Model + 'static) -> Loaded {
    model.check()?;
    Ok(Arc::new(model))
}

pub(super) fn store(header: &Header, model: &dyn Model, learned: &Learned) -> Result<Vec<u8>> {
    let parts =
        model.store().and_then(|parts| learned.languages.iter().try_fold(learned.scheme.store(parts)?, Sections::with));
    let parts = parts.and_then(|parts| learned.texts.iter().try_fold(parts, Sections::with));
    let parts = parts.and_then(|parts| learned.calibration.iter().try_fold(parts, Sections::with));
    let parts = parts.map_err(|error| Error::Data(format!("cannot store the resolver: {error}")))?;
    FILE.store(&Header { version: FILE.version, ..header.clone() }, &parts)
}

/// `path` is for messages.
pub(super) fn load(bytes: &[u8], path: &Path) -> Result<(Header, Arc<dyn Model>, Learned)> {
    let file = FILE.open(bytes, path)?;
    let mut header: Header = file.header()?;
    let lacking = |what: String| Error::input(Place::file(path), format!("this model needs {what}"));
    let newer = |what: String| lacking(format!("{what}, which this corefkit does not have; upgrade corefkit"));
    if header.model.recipe().is_err() {
        return Err(lacking("a build with the `neural` feature".into()));
    }
    let mut learned = Learned::default();
    let model = if file.version == 1 {
        file.body::<version1::Body>()?.migrate()
    } else if let Some(unknown) = header.features.iter().find(|name| FeatureId::named(name).is_none()) {
        return Err(newer(format!("the feature `{}`", unknown.escape_debug())));
    } else {
        let parts: Sections = file.body()?;
        learned.scheme = Scheme::load(&parts).map_err(|fault| file.damaged(fault))?;
        learned.languages = parts.get().transpose().map_err(|fault| file.damaged(fault.to_string()))?;
        learned.texts = parts.get().transpose().map_err(|fault| file.damaged(fault.to_string()))?;
        learned.calibration = parts.get().transpose().map_err(|fault| file.damaged(fault.to_string()))?;
        learned.calibration.iter().try_for_each(Calibration::check).map_err(|fault| file.damaged(fault))?;
        let unknown = || newer(format!("the parts {:?}", Vec::from_iter(parts.names())));
        LEARNERS.iter().find_map(|find| find(&parts)).ok_or_else(unknown)?
    };
    let model = model.map_err(|fault| file.damaged(fault))?;
    header.describe(model.reads(), &learned.scheme);
    #[cfg(feature = "neural")]
    model.encoder().into_iter().for_each(|encoder| encoder.expect_files(&header.encoder_files));
    Ok((header, model, learned))
}
