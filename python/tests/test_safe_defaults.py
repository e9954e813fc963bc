"""Nothing is lost, no score is wrong, and the interpreter survives."""

import random
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

import corefkit

TEST = "sample/conllu/test"
WITH_ZERO = """\
# newdoc id = a
# global.Entity = eid-etype-head-other
1\tAna\tAna\tPROPN\t_\t_\t2\tnsubj\t2:nsubj\tEntity=(e1--1)
2\tvino\tvenir\tVERB\t_\t_\t0\troot\t0:root\t_
3\ty\ty\tCCONJ\t_\t_\t4\tcc\t4:cc\t_
3.1\t_\t_\tPRON\t_\t_\t_\t_\t4:nsubj\tEntity=(e1--1)
4\tvio\tver\tVERB\t_\t_\t2\tconj\t2:conj\t_
5\tsu\tsu\tDET\t_\t_\t6\tdet\t6:det\tEntity=(e1--1)
6\tcasa\tcasa\tNOUN\t_\t_\t4\tobj\t4:obj\t_

"""


def f1(key, response, **options):
    return corefkit.score(key, response, **options)["total"]["conll"]["f1"]


def test_a_key_is_perfect_against_its_own_clusters(corpus):
    Path("zero.conllu").write_text(WITH_ZERO)
    for key in ("zero.conllu", corpus / "test"):
        response = [document.with_clusters(document.clusters) for document in corefkit.read(key)]
        assert f1(key, response) == f1(key, response, preset="corefud") == 1


def test_clusters_score_the_same_from_memory_and_from_a_file(corpus):
    key = corpus / "test"
    response = [document.with_clusters(document.clusters[1:]) for document in corefkit.read(key)]
    corefkit.write(response, "response.json", "json")
    assert f1(key, response, singletons="drop") == f1(key, "response.json", singletons="drop") < 1


def test_a_response_does_not_replace_its_key(resolver):
    key = next(Path(TEST).iterdir())
    before = key.read_bytes()
    with pytest.raises(corefkit.UsageError, match="would lose the chains"):
        corefkit.write(resolver.resolve_all(key), key)
    assert key.read_bytes() == before


def test_scores_are_joined_to_the_mentions_that_they_number():
    scores = corefkit.features(TEST, mentions="detected").with_columns(score=pl.col("coreferent"))
    assert corefkit.decode(TEST, scores) == corefkit.decode(TEST, scores, mentions="detected")
    with pytest.raises(corefkit.Error, match="numbers detected mentions"):
        corefkit.decode(TEST, scores, mentions="gold")


def survives(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="asks Linux for the free memory")
def test_a_table_that_does_not_fit_is_an_error():
    said = survives("""if True:
        import resource, corefkit
        resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
        story = corefkit.Document([["It", "rains"]] * 20_000, [[(at, at) for at in range(0, 40_000, 2)]])
        try:
            corefkit.features(story)
        except corefkit.Error as error:
            print(error)""")
    assert "give a window" in said


def test_a_damaged_parquet_file_is_an_error():
    corefkit.features(TEST, window=3, features="strings").write_parquet("whole.parquet", compression="uncompressed")
    whole, chance = Path("whole.parquet").read_bytes(), random.Random(1)
    for number in range(200):
        at = chance.randrange(4, len(whole) - 8)
        Path(f"{number}.parquet").write_bytes(whole[:at] + b"\xfe\xff\xff\xff\x0f" + whole[at + 5 :])
    said = survives("""if True:
        import corefkit
        for number in range(200):
            try:
                corefkit.mine(f"{number}.parquet", "coreferent", max_length=1)
            except corefkit.Error:
                print("refused")""")
    assert said.count("refused") > 20
