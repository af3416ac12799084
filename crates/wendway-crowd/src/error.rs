//! What can go wrong in a crowd.

/// Why a call on a [`Crowd`](crate::Crowd) was refused. The call has changed no body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// There is no room for another body.
    #[error("the crowd has no room for another body")]
    Full,
    /// The body at this index has a number that is out of range.
    #[error(
        "body {0} has a number out of range: the radius must be from 1e-12 to 1e12, the acceleration above 0, \
         the speed 0 or at least 1e-6, positions and speeds within 1e15, and the height and distance to stop \
         not negative"
    )]
    BadBody(usize),
    /// The step's time or direction is out of range.
    #[error("a step must last from 1e-12 to 1,000 seconds, and `up` must have length 1")]
    BadStep,
}
