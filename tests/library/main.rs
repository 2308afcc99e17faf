//! The library, tested from outside.
#![cfg(test)]

mod games;
mod properties;
mod support;
