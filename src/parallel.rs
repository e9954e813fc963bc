//! Work on several threads: an ordered stream with a bounded number of jobs in flight, and the parts of one long job.

use std::collections::BTreeMap;
use std::iter::Enumerate;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use crate::{Result, watch};

/// Enough to bridge jobs of uneven size, and few enough to keep memory flat.
const JOBS_IN_FLIGHT_PER_THREAD: usize = 4;

/// Runs `work` on the jobs, on as many threads as rayon's pool has, and hands the results to `sink` in the jobs'
/// order, on the calling thread. It stops at the first error in that order, whatever the number of threads.
pub(crate) fn ordered<J, T: Send>(
    jobs: impl Iterator<Item = Result<J>> + Send,
    work: impl Fn(J) -> Result<T> + Sync,
    mut sink: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let threads = rayon::current_num_threads();
    let check = watch::checker();
    let stream = Stream {
        jobs: Mutex::new(jobs.fuse().enumerate()),
        work: |job| check().and_then(|()| work(job)),
        window: threads * JOBS_IN_FLIGHT_PER_THREAD,
        state: Mutex::new(State { finished: BTreeMap::new(), in_flight: 0, exhausted: false, stopped: false }),
        changed: Condvar::new(),
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(watch::inherited(|| stream.help()));
        }
        let _stop = OnDrop(|| stream.stop());
        let mut position = 0;
        while let Some(result) = stream.result(position) {
            sink(result?)?;
            position += 1;
        }
        Ok(())
    })
}

struct Stream<I, W, T> {
    jobs: Mutex<Enumerate<I>>,
    work: W,
    window: usize,
    state: Mutex<State<T>>,
    changed: Condvar,
}

struct State<T> {
    finished: BTreeMap<usize, Result<T>>,
    /// Jobs begun whose results have not been handed on.
    in_flight: usize,
    exhausted: bool,
    stopped: bool,
}

impl<J, T, I: Iterator<Item = Result<J>>, W: Fn(J) -> Result<T>> Stream<I, W, T> {
    /// The result at `position`, or `None` after the last. The caller works while it waits.
    fn result(&self, position: usize) -> Option<Result<T>> {
        let mut state = lock(&self.state);
        loop {
            if let Some(result) = state.finished.remove(&position) {
                state.in_flight -= 1;
                self.changed.notify_all();
                return Some(result);
            }
            if state.stopped || (state.exhausted && state.in_flight == 0) {
                return None;
            }
            state = self.work_or_wait(state);
        }
    }

    fn help(&self) {
        // Without this, the caller would wait for ever for the result of a job that panicked.
        let _stop = OnDrop(|| {
            if std::thread::panicking() {
                self.stop();
            }
        });
        let mut state = lock(&self.state);
        while !state.stopped && !state.exhausted {
            state = self.work_or_wait(state);
        }
    }

    fn work_or_wait<'a>(&'a self, mut state: MutexGuard<'a, State<T>>) -> MutexGuard<'a, State<T>> {
        if state.exhausted || state.in_flight >= self.window {
            return self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        state.in_flight += 1;
        drop(state);
        let job = lock(&self.jobs).next();
        let outcome = job.map(|(position, job)| (position, job.and_then(&self.work)));

        let mut state = lock(&self.state);
        if let Some((position, result)) = outcome {
            // Nothing after an error is needed, but what came before it still is.
            state.exhausted |= result.is_err();
            state.finished.insert(position, result);
        } else {
            state.exhausted = true;
            state.in_flight -= 1;
        }
        self.changed.notify_all();
        state
    }

    fn stop(&self) {
        lock(&self.state).stopped = true;
        self.changed.notify_all();
    }
}

/// `work` for each number below `count`. Only a long job is divided: short ones have a thread each already.
pub(crate) fn map<T: Send>(is_long: bool, count: usize, work: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    if !is_long {
        return (0..count).map(work).collect();
    }
    // rayon's own shares are so large that one thread would finish long before the other.
    (0..count).into_par_iter().with_max_len(count / 256 + 1).map(work).collect()
}

/// The same for each of some items, which `work` changes.
pub(crate) fn for_each<T: Send>(is_long: bool, items: &mut [T], work: impl Fn(&mut T) + Sync + Send) {
    if is_long { items.par_iter_mut().with_max_len(256).for_each(work) } else { items.iter_mut().for_each(work) }
}

/// Two parts of a job, which run side by side if it is long.
pub(crate) fn both<A: Send, B: Send>(
    is_long: bool,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if is_long { rayon::join(a, b) } else { (a(), b()) }
}

/// Runs a loop with the widest vectors that the processor has. Only what is inlined into it gains.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// Locks a mutex even after a panic elsewhere, which its own thread reports.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
