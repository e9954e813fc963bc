//! Times the real binary beside its peers, and prints the ratios. See `docs/performance.md`.

mod corpora;
mod jobs;
mod measure;

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};

/// Time corefkit beside its peers
#[derive(Parser)]
struct Args {
    /// A folder with `corpora/{gum,ontogum}` and `tables/`
    #[arg(long, default_value = "../shared")]
    data: PathBuf,

    /// The size that the corpora are repeated to, in megabytes
    #[arg(long, default_value_t = 1000)]
    megabytes: u64,

    /// A peer's shell command, in which {input}, {output}, {key} and {response} stand for files
    #[arg(long = "peer", value_name = "NAME=COMMAND", value_parser = parse_peer)]
    peers: Vec<(Peer, String)>,

    /// Another build of corefkit, to see what a change has cost or gained
    #[arg(long, value_name = "BINARY")]
    baseline: Option<String>,

    /// Run only these jobs
    #[arg(long, value_delimiter = ',')]
    only: Vec<Job>,

    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
enum Peer {
    /// udapi loading {input} with its mentions
    UdapiRead,
    /// udapi reading {input} and writing {output}
    UdapiConvert,
    /// polars reading the Parquet file {input}, writing it as {output}, and printing the seconds of the writing
    Polars,
    /// PyTorch's dynamic int8 on two threads, running roberta-base's first ten layers over the texts in the folder {input},
    /// in passages of 512 pieces, and printing the seconds of that
    TorchInt8,
    /// The same in ONNX Runtime's dynamic int8
    OnnxInt8,
    /// The reference scorer on CoNLL-2012 {key} and {response}
    PerlScorer,
    /// The CorefUD scorer on CoNLL-U {key} and {response}
    CorefudScorer,
    /// The authors' EPM on connect-4
    EpmConnect4,
    /// The authors' EPM on fars
    EpmFars,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Job {
    Stats,
    Convert,
    Features,
    Overlap,
    Score,
    Mine,
    Resolve,
    Transformer,
    StartUp,
    Scale,
    Book,
}

fn parse_peer(text: &str) -> Result<(Peer, String), String> {
    let (name, command) = text.split_once('=').ok_or("a peer is NAME=COMMAND")?;
    Ok((Peer::from_str(name, true)?, command.into()))
}

fn main() {
    let args = Args::parse();
    if !args.data.join("corpora").is_dir() {
        return eprintln!("nothing measured: {} has no corpora; name their folder with --data", args.data.display());
    }
    let bench = jobs::Bench {
        corpora: corpora::Corpora::new(&args.data, args.megabytes),
        peers: BTreeMap::from_iter(args.peers),
        baseline: args.baseline,
    };
    measure::print_header();
    for job in Job::value_variants().iter().filter(|job| args.only.is_empty() || args.only.contains(job)) {
        match job {
            Job::Stats => bench.stats(),
            Job::Convert => bench.convert(),
            Job::Features => bench.features(),
            Job::Overlap => bench.overlap(),
            Job::Score => bench.score(),
            Job::Mine => bench.mine(),
            Job::Resolve => bench.resolve(),
            Job::Transformer => bench.transformer(),
            Job::StartUp => bench.start_up(),
            Job::Scale => bench.scale(),
            Job::Book => bench.book(),
        }
    }
}
