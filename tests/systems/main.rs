//! What must work alike on every system. These tests use no shell, and nothing of Linux's.
//!
//! | Run on | They try |
//! |---|---|
//! | Windows or macOS | that system's `parlour` |
//! | Linux | the code that macOS runs |
//! | Linux, from `.ci/wine` | the Windows executable, under Wine |

#![cfg(feature = "app")]

mod commands;
mod lab;
mod limits;
mod marks;
#[allow(dead_code, reason = "only finished starters are needed here")]
#[path = "../course/solution.rs"]
mod solution;
#[path = "../support/mod.rs"]
mod support;
mod text;
