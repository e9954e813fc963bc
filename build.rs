//! Names this build by its sources, so that no study or checkpoint takes the stored work of another.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for source in ["src", "models", "Cargo.toml"] {
        println!("cargo::rerun-if-changed={source}");
        hash(source.as_ref(), &mut hasher)?;
    }
    println!("cargo::rustc-env=COREFKIT_BUILD={:016x}", hasher.finish());
    Ok(())
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        fs::read(path)?.hash(hasher);
    } else if path.is_dir() {
        let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        entries.iter().try_for_each(|entry| hash(entry, hasher))?;
    }
    Ok(())
}
