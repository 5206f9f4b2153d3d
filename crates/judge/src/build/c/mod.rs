//! What C and C++ need besides their rows: headers, and compilers or systems unlike the sites'.

pub mod clang;
pub mod freopen;
pub mod headers;
mod long_double;
pub mod narrow_long;
pub mod precompiled;
