//! A hint to the compiler, for the rules that every round of a simulation runs.

/// Keeps what is seldom needed out of its caller, which then stays small enough to be inlined.
#[cold]
#[inline(never)]
pub fn rarely<T>(work: impl FnOnce() -> T) -> T {
    work()
}
