//! A module for each command.

pub(crate) mod analyse;
pub(crate) mod autoplay;
pub(crate) mod bench;
pub(crate) mod best;
pub(crate) mod book;
pub(crate) mod completions;
pub(crate) mod convert;
pub(crate) mod engine;
pub(crate) mod equilibrium;
pub(crate) mod explain;
pub(crate) mod games;
pub(crate) mod learn;
pub(crate) mod matches;
pub(crate) mod moves;
pub(crate) mod paths;
pub(crate) mod perft;
pub(crate) mod play;
pub(crate) mod selfplay;
pub(crate) mod serve;
pub(crate) mod site;
pub(crate) mod solve;
pub(crate) mod tablebase;
pub(crate) mod train;
pub(crate) mod tune;
pub(crate) mod utility;
