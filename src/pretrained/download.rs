//! One file from the Hugging Face hub, through hf-hub, which knows the token, the mirror and the layout of the cache.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use hf_hub::progress::{DownloadEvent, ProgressEvent, ProgressHandler};
use hf_hub::{HFClient, HFError, HFResult};
use indicatif::{DecimalBytes, ProgressBar};

use super::environment;
use crate::{Error, Result, progress, watch};

/// hf-hub itself would wait for ever on a silent network.
const PATIENCE: Duration = Duration::from_secs(60);
/// hf-hub repeats a request that is refused, but not a transfer that breaks off.
const ATTEMPTS: usize = 3;
const PAGE: &str = "the answer is not that whole file, and may be a page from a proxy or a login";

pub(super) struct Download<'a> {
    /// `OWNER/NAME`, or only a name.
    pub model: &'a str,
    /// `None` for the main branch.
    pub commit: Option<&'static str>,
    pub file: &'a str,
    pub cache: &'a Path,
}

struct Forward(mpsc::Sender<DownloadEvent>);

impl ProgressHandler for Forward {
    fn on_progress(&self, event: &ProgressEvent) {
        if let ProgressEvent::Download(event) = event {
            let _ = self.0.send(event.clone());
        }
    }
}

impl Download<'_> {
    /// The file's place in the cache. One that fails `is_sound` is not kept. `failed` words an error, given its cause.
    pub fn run(&self, is_sound: impl Fn(&Path) -> bool, failed: impl Fn(&str) -> Error) -> Result<PathBuf> {
        let mut attempts = 0;
        loop {
            let (outcome, size) = self.transfer(&failed)?;
            let why = match outcome {
                // hf-hub stores whatever answers its second request, even an error.
                Ok(path) if is_sound(&path) && size.is_none_or(|size| has_size(&path, size)) => return Ok(path),
                Ok(path) => {
                    fs::canonicalize(&path).and_then(fs::remove_file).map_err(Error::io(&path))?;
                    let _ = fs::remove_file(&path);
                    PAGE.into()
                }
                Err(HFError::CacheLockTimeout { .. }) => {
                    log::info!("waiting for another program that downloads {}", self.file);
                    continue;
                }
                Err(HFError::Io(error)) => return Err(Error::io(self.cache)(error)),
                Err(error @ (HFError::Request { .. } | HFError::Xet { .. })) if size.is_some() => cause(&error),
                Err(error) => return Err(failed(&cause(&error))),
            };
            attempts += 1;
            if attempts == ATTEMPTS {
                return Err(failed(&why));
            }
            log::warn!("downloading {} failed, and is tried again: {}", self.file, environment::without_password(&why));
        }
    }

    /// What hf-hub answers, and the size that the hub announced. It works on a thread that can be left behind.
    fn transfer(&self, failed: impl Fn(&str) -> Error) -> Result<(HFResult<PathBuf>, Option<u64>)> {
        let (model, file, cache) = (self.model.to_owned(), self.file.to_owned(), self.cache.to_owned());
        let ((sender, events), commit) = (mpsc::channel(), self.commit);
        let worker = std::thread::spawn(move || {
            let builder =
                environment::stored_token().into_iter().fold(HFClient::builder(), |it, token| it.token(token));
            let (client, (owner, name)) = (builder.cache_dir(cache).build_sync()?, hf_hub::split_id(&model));
            let repository = client.model(owner, name);
            repository.download_file().filename(file).maybe_revision(commit).progress(Forward(sender)).send()
        });
        let (bar, check) = (progress::bytes(0, "downloading"), watch::checker());
        let (mut size, mut last_news) = (None, Instant::now());
        loop {
            check()?;
            match events.recv_timeout(Duration::from_millis(100)) {
                Ok(event) => {
                    self.report(&event, &bar);
                    if let DownloadEvent::Start { total_bytes, .. } = event {
                        size = Some(total_bytes);
                    }
                    last_news = Instant::now();
                }
                Err(RecvTimeoutError::Timeout) if last_news.elapsed() > PATIENCE => {
                    return Err(failed(&format!("nothing came for {} seconds", PATIENCE.as_secs())));
                }
                Err(RecvTimeoutError::Timeout) if !worker.is_finished() => {}
                Err(_) => break,
            }
        }
        Ok((worker.join().map_err(|_| failed("the hub's answer cannot be read"))?, size))
    }

    fn report(&self, event: &DownloadEvent, bar: &ProgressBar) {
        let Self { model, file, cache, .. } = self;
        match event {
            &DownloadEvent::Start { total_bytes, .. } => {
                log::info!("downloading {file} of {model} ({}) to {}", DecimalBytes(total_bytes), cache.display());
                bar.set_length(total_bytes);
            }
            DownloadEvent::Progress { files } => files.iter().for_each(|file| bar.set_position(file.bytes_completed)),
            &DownloadEvent::AggregateProgress { bytes_completed, .. } => bar.set_position(bytes_completed),
            DownloadEvent::Complete => {}
        }
    }
}

/// A hub that does not know a file's size says 0.
fn has_size(path: &Path, size: u64) -> bool {
    size == 0 || fs::metadata(path).is_ok_and(|file| file.len() == size)
}

fn cause(error: &HFError) -> String {
    match error {
        HFError::AuthRequired { .. } | HFError::Forbidden { .. } => {
            "there is no such model, or it needs HF_TOKEN".into()
        }
        HFError::EntryNotFound { .. } => "the hub has no such file".into(),
        HFError::MalformedResponse { .. } => PAGE.into(),
        HFError::Url(_) => "HF_ENDPOINT is no address such as https://huggingface.co".into(),
        HFError::Http { context } | HFError::RateLimited { context, .. } => {
            format!("the hub answers {}", context.status)
        }
        _ => {
            let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
            causes.last().map(ToString::to_string).unwrap_or_default()
        }
    }
}
