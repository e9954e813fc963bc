//! The variables that Hugging Face's Python library reads, with its meanings.

use std::env;
use std::path::{Path, PathBuf};

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// With `~` and variables spelled out, which a service's settings leave as they are.
fn path_in(name: &str) -> Option<PathBuf> {
    let home = || env::home_dir()?.into_os_string().into_string().ok();
    Some(shellexpand::full_with_context_no_errors(&variable(name)?, home, variable).into_owned().into())
}

fn home() -> Option<PathBuf> {
    let caches = || path_in("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    path_in("HF_HOME").or_else(|| Some(caches()?.join("huggingface")))
}

fn chosen_cache() -> Option<PathBuf> {
    path_in("HF_HUB_CACHE").or_else(|| path_in("HUGGINGFACE_HUB_CACHE"))
}

/// The cache that Python shares.
pub(super) fn shared_cache() -> Option<PathBuf> {
    chosen_cache().or_else(|| Some(home()?.join("hub")))
}

/// That one, unless the user has chosen a folder only for corefkit.
pub(super) fn download_folder() -> Option<PathBuf> {
    let own = variable("COREFKIT_CACHE").filter(|_| chosen_cache().is_none() && variable("HF_HOME").is_none());
    own.map(|folder| Path::new(&folder).join("hub")).or_else(shared_cache)
}

/// The token that `hf auth login` stored, unless a variable says otherwise. hf-hub would look in another folder.
pub(super) fn stored_token() -> Option<String> {
    let is_overruled = ["HF_TOKEN", "HF_HUB_DISABLE_IMPLICIT_TOKEN"].into_iter().any(|name| variable(name).is_some());
    let file = path_in("HF_TOKEN_PATH").or_else(|| Some(home()?.join("token"))).filter(|_| !is_overruled)?;
    Some(std::fs::read_to_string(file).ok()?.trim().to_owned()).filter(|token| !token.is_empty())
}

/// The variable that forbids downloading, if one does.
pub(super) fn offline_by() -> Option<&'static str> {
    let mut set =
        ["HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"].into_iter().filter_map(|name| Some((name, variable(name)?)));
    set.next().filter(|(_, value)| !["0", "false", "no", "off"].contains(&&*value.to_lowercase())).map(|(name, _)| name)
}

pub(super) fn endpoint() -> Option<String> {
    variable("HF_ENDPOINT")
}

/// A message without the user and the password that the endpoint may hold.
pub(super) fn without_password(message: &str) -> String {
    let endpoint = endpoint().unwrap_or_default();
    let address = endpoint.split_once("://").map_or(&*endpoint, |(_, address)| address);
    address.rfind('@').map_or(message.into(), |at| message.replace(&address[..=at], ""))
}
