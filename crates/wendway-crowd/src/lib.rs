//! Local avoidance for crowds: discs and walls in, velocities out.
//!
//! The crate knows no map, and needs neither `std` nor an allocator. Games that use the `wendway` crate
//! turn on an agent's `avoidance` instead, which adds paths, turns at narrow passages and settling.
//!
//! ```
//! use wendway_crowd::{Body, FixedCrowd};
//!
//! let mut crowd = FixedCrowd::<8>::new();
//! for (x, speed) in [(0.0, 3.0), (10.0, -3.0)] {
//!     let mut body = Body::new([x, 0.0, 0.0], 0.4, 3.0);
//!     body.preferred_velocity = [speed, 0.0, 0.0];
//!     crowd.push(body)?;
//! }
//! for _ in 0..100 {
//!     for body in crowd.bodies_mut() {
//!         body.clear_walls();
//!         body.add_wall([-5.0, 1.0, 0.0], [15.0, 1.0, 0.0]);
//!     }
//!     crowd.step(1.0 / 30.0, [0.0, 0.0, 1.0])?;
//!     crowd.bodies_mut().iter_mut().for_each(|body| body.advance(1.0 / 30.0));
//! }
//! assert!(crowd.bodies()[0].position[0] > 9.0 && crowd.bodies()[1].position[0] < 1.0);
//! # Ok::<(), wendway_crowd::CrowdError>(())
//! ```
//!
//! A step first *steers* each body: it side-steps those that it would meet, and gives way to those that
//! outrank it. Then it resolves *contacts*, by moving overlapping bodies apart as in position-based
//! dynamics (Weiss and others, 2017). A body that is pushed passes the push on with the pusher's rank, as in
//! priority inheritance (Okumura and others, 2019). Last, a move that would still end in an overlap is
//! cancelled.
//!
//! Every length and time follows from the bodies' radii and speeds, so any unit of length works. The only
//! arithmetic is `+ − × ÷` and the square root, so every platform gets the same bits.
//!
//! # Layers
//!
//! From the bottom up. Each module uses only those that are named before it.
//!
//! 1. `vector`, `error`, `body`: what goes in and comes out.
//! 2. `bins`, `neighbours`: finding the bodies that are near each other.
//! 3. `steering`, `contacts`: the two halves of a step.
//! 4. `storage`, `crowd`: the memory, and the calls that a game makes.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod bins;
mod body;
mod contacts;
mod crowd;
mod error;
mod neighbours;
mod steering;
mod storage;
mod vector;

pub use body::{Body, MAX_RANK, Memory};
#[cfg(feature = "alloc")]
pub use crowd::GrowingCrowd;
pub use crowd::{Crowd, FixedCrowd};
pub use error::CrowdError;
#[cfg(feature = "alloc")]
pub use storage::Growing;
pub use storage::{Fixed, Storage};
