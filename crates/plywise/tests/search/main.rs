//! The searches, on games whose values are known from elsewhere.

mod bot;
mod chance;
mod conformance;
mod engine;
mod equilibria;
mod exactness;
mod games;
mod hidden;
mod limits;
mod monte_carlo;
mod solver;
mod textbook;
mod utility;
