"""Long calls are lazy, leave Python free, show progress and stop at Ctrl-C."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, repeat
from pathlib import Path

import polars as pl
import pytest

import corefkit
from corefkit import Document

TEST = "sample/conllu/test"
STORY = Document([["Ann", "lost", "her", "keys"]], [[(0, 0), (2, 2)]])


@pytest.fixture
def ctrl_c():
    # A shell's background job ignores the signal, and the endless calls below would never end.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, earlier)


def test_an_endless_source_is_read_as_needed_and_on_the_callers_thread(resolver):
    threads = set()

    def documents():
        for number in count():
            threads.add(threading.current_thread())
            yield Document.from_text("Tom sold his car.", str(number))

    assert [document.name for document in islice(resolver.resolve_all(documents()), 20)] == [*map(str, range(20))]
    assert threads == {threading.current_thread()}


def test_an_iterators_own_exception_comes_through_and_nothing_is_written(folder):
    def documents():
        yield from repeat(STORY, 50)
        raise KeyError("mine")

    Path("out.jsonl").write_text("earlier")
    with pytest.raises(KeyError, match="mine"):
        corefkit.write(documents(), "out.jsonl")
    assert Path("out.jsonl").read_text() == "earlier"


def test_ctrl_c_ends_a_write_and_keeps_the_earlier_file(ctrl_c):
    Path("out.jsonl").write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        corefkit.write(repeat(STORY), "out.jsonl", progress=lambda label, done, total: done > 50 and ctrl_c())
    assert Path("out.jsonl").read_text() == "earlier"
    assert corefkit.stats(TEST)["total"]["documents"] == 3


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="counts threads as Linux shows them")
@pytest.mark.parametrize("job", ["train", "mine"])
def test_ctrl_c_ends_the_work_itself(job, ctrl_c):
    def threads():
        return set(os.listdir("/proc/self/task"))

    pairs = corefkit.features("sample/conllu", features="all").with_columns(pl.col("coreferent").shuffle(1))
    before = threads()
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        stop = {"progress": lambda label, done, total: label != "reading" and ctrl_c()}
        if job == "train":
            corefkit.Resolver.train("cort", "sample/conllu/train", epochs=10**9, **stop)
        else:
            corefkit.mine(pairs, "coreferent", min_count=1, max_length=12, **stop)
    # Neither job would ever end by itself. The wait is a limit for a failure, and no measure of speed.
    for _ in range(1200):
        if threads() <= before:
            return
        threading.Event().wait(0.05)
    pytest.fail("the job's threads are still at work")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_other_threads_run_during_a_call():
    os.mkfifo("pipe")
    with ThreadPoolExecutor() as pool:
        counted = pool.submit(corefkit.stats, "pipe")
        Path("pipe").write_bytes(Path(TEST, "news_bridge.conllu").read_bytes())
        assert counted.result()["total"]["documents"] == 1


def test_threads_share_a_resolver_and_their_number_changes_nothing(resolver):
    with ThreadPoolExecutor() as pool:
        first, *others = pool.map(lambda threads: list(resolver.resolve_all(TEST, threads=threads)), [1, 2, None])
    assert others == [first, first]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_worker_does_not_hang():
    expected = corefkit.Resolver.train("soon", TEST).header
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(corefkit.Resolver.train, ("soon", TEST)).get(300).header == expected


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("table", [corefkit.mentions, corefkit.features])
def test_a_forked_worker_makes_the_tables_of_its_parent(corpus, table):
    expected = table(corpus / "test")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(table, (corpus / "test",)).get(120).equals(expected)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_an_iterator_does_not_cross_a_fork():
    documents = corefkit.read(repeat(STORY, 1000))

    def use():
        with pytest.raises(corefkit.UsageError, match="before a fork"):
            list(documents)

    worker = multiprocessing.get_context("fork").Process(target=use, daemon=True)
    worker.start()
    worker.join(60)
    assert worker.exitcode == 0
    assert len(list(documents)) == 1000


def test_progress_is_drawn_only_where_it_is_wanted(capfd):
    corefkit.stats(iter([STORY] * 30), progress=True)
    assert "reading" in capfd.readouterr().err
    corefkit.stats(iter([STORY] * 30))
    assert capfd.readouterr().err == ""
