//! Has the samples of the manual's Bevy page compiled as documentation tests.

#![cfg_attr(doctest, doc = include_str!("../../../../docs/bevy.md"))]
