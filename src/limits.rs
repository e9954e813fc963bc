//! The sizes beyond which input is refused. They lie far above real use.

const MEBIBYTE: usize = 1 << 20;

/// One line of a column format.
pub(crate) const LINE_BYTES: usize = 4 * MEBIBYTE;

/// One document, after decompression. A book of 200,000 fully annotated words takes a tenth of it.
pub(crate) const DOCUMENT_BYTES: usize = 256 * MEBIBYTE;

/// A file that is read whole, such as a model, after decompression.
pub(crate) const WHOLE_FILE_BYTES: usize = 1024 * MEBIBYTE;

/// Phrases open at once in a constituent tree.
pub(crate) const TREE_DEPTH: usize = 2_000;

/// Elements open at once in an XML file.
pub(crate) const XML_DEPTH: usize = 256;

/// The lines, the opening brackets, the JSON values or the XML elements of one document.
pub(crate) const DOCUMENT_ITEMS: usize = 10_000_000;

/// The word ranges and empty nodes of one mention.
pub(crate) const MENTION_PARTS: usize = 1_000;

/// Mentions that hold one word, or are open at once.
pub(crate) const OPEN_MENTIONS: usize = 1_000;

/// The words of a `jsonlines` document that has clusters and no text.
pub(crate) const BLANK_WORDS: usize = 1_000_000;

/// A limit as messages print it.
pub(crate) fn in_mebibytes(bytes: usize) -> String {
    format!("{} MiB", bytes / MEBIBYTE)
}

/// The least that the machine, the container and the process's limits leave, where Linux tells it.
pub(crate) fn free_memory() -> Option<u64> {
    let number = |file: &str, key: &str| {
        let text = std::fs::read_to_string(file).ok()?;
        text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse::<u64>().ok()
    };
    let under = |limit: &str, used: &str| {
        Some(number("/proc/self/limits", limit)?.saturating_sub(number("/proc/self/status", used)? << 10))
    };
    let in_container = || {
        Some(number("/sys/fs/cgroup/memory.max", "")?.saturating_sub(number("/sys/fs/cgroup/memory.stat", "anon ")?))
    };
    let in_machine = number("/proc/meminfo", "MemAvailable:").map(|kibibytes| kibibytes << 10);
    let limits = [in_machine, in_container(), under("Max address space", "VmSize:"), under("Max data size", "VmData:")];
    limits.into_iter().flatten().min()
}
