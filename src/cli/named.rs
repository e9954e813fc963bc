//! A path that may have a name before it: `NAME=PATH`.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Serialize, Serializer};

#[derive(Clone)]
pub(super) struct NamedPath {
    pub name: Option<String>,
    pub path: PathBuf,
}

impl FromStr for NamedPath {
    type Err = &'static str;

    /// A folder such as `genre=news` is itself if it exists.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=').filter(|_| !Path::new(text).exists()) {
            Some(("", _) | (_, "")) => Err("write NAME=PATH"),
            Some((name, path)) => Ok(Self { name: Some(name.into()), path: path.into() }),
            None => Ok(Self { name: None, path: text.into() }),
        }
    }
}

/// The corpora of some paths. Those without a name are one corpus, unless others have names. Those of one name are one.
pub(super) fn corpora(paths: &[NamedPath]) -> Vec<(String, Vec<&Path>)> {
    let (has_names, mut corpora) = (paths.iter().any(|it| it.name.is_some()), Vec::<(String, Vec<_>)>::new());
    for named in paths {
        let name = if has_names { named.name_or_stem() } else { String::new() };
        match corpora.iter_mut().find(|(other, _)| *other == name) {
            Some((_, paths)) => paths.push(named.path.as_path()),
            None => corpora.push((name, vec![named.path.as_path()])),
        }
    }
    corpora
}

/// In JSON, results under `corpora` and their names, in their order.
#[derive(Serialize)]
pub(super) struct Several<'a, T: Serialize> {
    #[serde(serialize_with = "as_object")]
    pub corpora: &'a [(String, T)],
}

fn as_object<S: Serializer>(results: &[(String, impl Serialize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(results.iter().map(|(name, result)| (name, result)))
}

impl NamedPath {
    pub fn name_or_path(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.path.display().to_string())
    }

    pub fn name_or_stem(&self) -> String {
        let stem = || self.path.file_stem().unwrap_or(self.path.as_os_str()).to_string_lossy().into_owned();
        self.name.clone().unwrap_or_else(stem)
    }
}
