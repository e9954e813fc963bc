"""Python and the command line give the same frames, responses and scores."""

import json
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import corefkit

pytestmark = pytest.mark.filterwarnings("ignore::corefkit.CorefkitWarning")


def flags(options):
    return [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]


def same_bytes(first, second):
    return Path(first).read_bytes() == Path(second).read_bytes()


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("mentions", {}),
        ("mentions", {"mentions": "detected", "features": "char_start,char_end,context"}),
        ("features", {}),
        ("features", {"window": 3, "features": "all", "mentions": "detected"}),
        ("features", {"for_model": "built-in", "genre": "news"}),
        ("features", {"annotate": "never", "shard": "2/2"}),
    ],
)
def test_tables(command, corpus, table, options):
    command(table, corpus / "test", "-o", "table.arrow", *flags(options))
    frame = getattr(corefkit, table)(corpus / "test", **options)
    assert frame.height > 0
    assert frame.schema["genre"] == pl.Categorical
    assert_frame_equal(frame, pl.read_ipc("table.arrow"))


def test_batches_and_documents_give_the_same_table(corpus):
    whole = corefkit.features(corpus / "test", window=9)
    batches = list(corefkit.iter_features(corefkit.read(corpus / "test"), window=9, batch_size=200))
    assert len(batches) > 1
    assert all(200 <= batch.height < 209 for batch in batches[:-1])
    assert_frame_equal(pl.concat(batches), whole)


def test_stats_and_overlap(command, corpus):
    assert corefkit.stats(corpus) == command("stats", corpus, "--json")
    rows = command("overlap", "--train", corpus / "train", "--test", corpus / "test", "--genre", "news", "--json")
    assert corefkit.overlap(corpus / "train", corpus / "test", genre="news").to_dicts() == rows["rows"]


@pytest.mark.parametrize("options", [{}, {"mentions": "gold", "singletons": "keep"}])
def test_responses_and_scores(command, corpus, resolver, options):
    key = corpus / "test"
    command("resolve", key, "-o", "command.conllu", *flags(options))
    response = list(resolver.resolve_all(key, **options))
    corefkit.write(response, "python.conllu")
    assert same_bytes("python.conllu", "command.conllu")
    for scoring in [{}, {"preset": "corefud"}, {"match": "min", "singletons": "drop"}]:
        expected = command("score", key, "command.conllu", "--json", *flags(scoring))
        assert 0 < expected["total"]["conll"]["f1"] < 1
        assert corefkit.score(key, "python.conllu", **scoring) == expected
        assert corefkit.score(corefkit.read(key), iter(response), **scoring) == expected


def test_comparison_and_running_scorer(command, corpus):
    key = corpus / "test"
    command("resolve", key, "--model", "sieve", "-o", "sieve.conllu")
    response = list(corefkit.Resolver("sieve").resolve_all(key))
    expected = command("compare", key, key, "sieve.conllu", "--trials", 50, "--seed", 3, "--json")
    assert corefkit.compare(key, key, response, trials=50, seed=3) == expected
    # Lists of clusters hold no zeros, and neither does jsonlines.
    command("convert", "sieve.conllu", "--to", "jsonlines", "-o", "sieve.jsonl")
    for singletons in ["keep", "drop"]:
        scorer = corefkit.Scorer(singletons)
        for right, found in zip(corefkit.read(key), response, strict=True):
            scorer.update(right.clusters, found.clusters)
        total = command("score", key, "sieve.jsonl", "--singletons", singletons, "--json")["total"]
        assert scorer.result() == {metric: pytest.approx(scores) for metric, scores in total.items()}


def test_decoding(command, corpus):
    key = corpus / "test"
    scores = corefkit.features(key, window=20).with_columns(score=0.1 + 0.6 * pl.col("head_match").fill_null(False))
    scores.write_parquet("scores.parquet")
    command("decode", key, "--scores", "scores.parquet", "--decoder", "closest-first", "-o", "command.conllu")
    corefkit.write(corefkit.decode(key, scores, decoder="closest-first"), "python.conllu")
    assert same_bytes("python.conllu", "command.conllu")


def test_mining_and_training(command):
    train, test = "sample/conllu/train", "sample/conllu/test"
    pairs = corefkit.features(train)
    pairs.write_parquet("pairs.parquet")
    options = {"label": "coreferent", "target": "true", "max_length": 2, "min_support": 0.3}
    expected = command("mine", "pairs.parquet", "--json", "-o", "command.json", *flags(options))
    patterns = corefkit.mine(pairs, **options)
    assert patterns.to_dict() == expected
    assert len(patterns) == patterns.to_frame().height > 0
    assert patterns.summary(test) == command("patterns", "command.json", "--test", test, "--json")

    command("features", test, "--patterns", "command.json", "-o", "table.arrow")
    assert_frame_equal(corefkit.features(test, patterns=patterns), pl.read_ipc("table.arrow"))

    settings = {"mentions": "gold", "epochs": 2, "seed": 4}
    arguments = ["--train", train, "--dev", test, "--patterns", "command.json", *flags(settings)]
    command("train", "--model", "cort", *arguments, "-o", "command.model")
    corefkit.Resolver.train("cort", train, test, patterns=patterns, **settings).save("python.model")
    assert same_bytes("python.model", "command.model")


def test_registry(command):
    assert corefkit.feature_registry() == json.loads(command("schema", "features"))


def test_diagnosis(command, corpus):
    command("resolve", corpus / "test", "-o", "response.conllu")
    printed = command("diagnose", corpus / "test", "response.conllu", "--json", "-o", "links.arrow")
    result = corefkit.diagnose(corpus / "test", "response.conllu")
    assert_frame_equal(result.pop("links"), pl.read_ipc("links.arrow"))
    assert result == printed
    command("errors", corpus / "test", "response.conllu", "-o", "errors.arrow")
    assert_frame_equal(corefkit.errors(corpus / "test", "response.conllu"), pl.read_ipc("errors.arrow"))


def test_other_words_keep_the_syntax(command, corpus):
    command("perturb", corpus / "test", "--change=names", "-o", "command.conllu")
    renamed = list(corefkit.perturb(corpus / "test", "names"))
    corefkit.write(renamed, "python.conllu")
    assert same_bytes("command.conllu", "python.conllu")
    copies = [old.with_words(new.sentences) for old, new in zip(corefkit.read(corpus / "test"), renamed, strict=True)]
    layers = ["text", "xpos", "head", "deprel"]
    assert_frame_equal(corefkit.tokens(copies).select(layers), corefkit.tokens("command.conllu").select(layers))
    with pytest.raises(corefkit.Error, match="words"):
        renamed[0].with_words(["one"])


def test_commands_on_files_raise_what_they_print():
    with pytest.raises(corefkit.UsageError, match="--nothing"):
        corefkit.study("bias", nothing=1)
    with pytest.raises(corefkit.Error, match="absent"):
        corefkit.split("absent.conllu", "parts")
