//! The list of all features, and their names in tables and in model files.

use std::fmt;
use std::ops::Deref;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::feature::{Feature, Group};
use super::renamed;
use super::themes::THEMES;

/// The features that are written without being asked for.
const DEFAULT: &str = "
    type fine_type gender number animacy person ner deprel pos_head pos_first pos_last pos_prev1 pos_prev2 pos_next1
    pos_next2 semantic_class usage quoted first_in_sentence exact_match head_match string_contained head_contained
    compatible_gender compatible_number compatible_animacy compatible_modifiers nearest_compatible
    nearest_compatible_subject nearest_compatible_object nearest_head_match stem_match acronym nested same_speaker
    sentence_distance mention_distance";

static REGISTRY: LazyLock<Vec<&Feature>> = LazyLock::new(|| {
    let mut all: Vec<&Feature> = THEMES.iter().copied().flatten().copied().flatten().collect();
    all.sort_by_key(|feature| feature.group);
    all
});

/// A feature of the registry. Ids are in the order of tables; they differ between builds, so files hold
/// `name@revision`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct FeatureId(u16);

impl FeatureId {
    /// One more than the highest [`index`](Self::index).
    pub fn count() -> usize {
        REGISTRY.len()
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The first revision of each feature, without the keys.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::revisions().filter(|id| id.revision == 1)
    }

    /// Every revision of every feature, without the keys.
    pub fn revisions() -> impl Iterator<Item = Self> + Clone {
        (0..Self::count() as u16).map(Self).filter(|id| id.group != Group::Keys)
    }

    /// The feature or key called `name@revision`. A bare name means its first revision, for good.
    pub fn named(name: &str) -> Option<Self> {
        let (name, revision) = name.split_once('@').map_or(Some((name, 1)), |(a, b)| Some((a, b.parse().ok()?)))?;
        let name = renamed::current(name);
        let position = REGISTRY.iter().position(|feature| feature.name == name && feature.revision == revision);
        position.map(|position| Self(position as u16))
    }

    /// The features that corefkit's own code names, with blanks between them.
    pub fn list(names: &str) -> Vec<Self> {
        names.split_whitespace().map(Self::known).collect()
    }

    /// A feature that corefkit's own code names.
    pub fn known(name: &str) -> Self {
        Self::named(name).unwrap_or_else(|| panic!("`{name}` is not in the registry"))
    }

    pub fn is_default(self) -> bool {
        self.revision == 1 && DEFAULT.split_whitespace().any(|name| name == self.name)
    }

    /// Whether a resolver may read it: it gives away nothing of the gold annotation, and is no key.
    pub fn is_for_models(self) -> bool {
        !matches!(self.group, Group::Gold | Group::Keys)
    }

    /// `name@revision`.
    pub fn stored(self) -> String {
        format!("{}@{}", self.name, self.revision)
    }
}

impl Deref for FeatureId {
    type Target = Feature;

    #[inline]
    fn deref(&self) -> &'static Feature {
        REGISTRY[self.index()]
    }
}

/// The name of its column.
impl fmt::Display for FeatureId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.revision == 1 { f.write_str(self.name) } else { f.write_str(&self.stored()) }
    }
}

impl fmt::Debug for FeatureId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.stored())
    }
}

impl From<FeatureId> for String {
    fn from(id: FeatureId) -> Self {
        id.stored()
    }
}

impl TryFrom<String> for FeatureId {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::named(&name).filter(|id| id.is_for_models()).ok_or_else(|| format!("no resolver reads `{name}`"))
    }
}
