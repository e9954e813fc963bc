//! `mine`, `study miners` and `features --patterns`.

mod exactness;
mod naive;
