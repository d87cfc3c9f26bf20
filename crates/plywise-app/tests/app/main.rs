//! One program, so that the long tests run side by side.

mod endings;
mod handle;
mod protocol;
