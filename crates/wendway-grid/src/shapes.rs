//! Square, hex and voxel cells: the measurements of each, and the steps that each allows.

pub(crate) mod hex;
pub(crate) mod square;
mod text;
pub(crate) mod voxel;

use core::any::Any;

use crate::{Grid, Shape, SquareGrid};

/// `grid` as a square grid, if its shape is square.
#[inline(always)]
pub(crate) fn as_square<S: Shape>(grid: &Grid<S>) -> Option<&SquareGrid> {
    if S::SQUARE { (grid as &dyn Any).downcast_ref() } else { None }
}

/// Calls `$state.$method($grid, ..)` through a function that is not generic, where `$state` is a
/// `&mut $State<$S>`. The method returns a `Result` of a status, or of the type named after `->`.
///
/// The method's search loops are then compiled in this crate, rather than in each crate that uses them.
/// So they are fast in a debug build that optimises its dependencies, as games' builds do. The shape is
/// chosen by constants, so a program links only the loops of the shapes that it uses.
macro_rules! call_compiled_here {
    ($State:ident<$S:ident>::$method:ident($state:expr, $grid:expr, $($name:ident: $type:ty),*)) => {
        call_compiled_here!($State<$S>::$method($state, $grid, $($name: $type),*) -> crate::Status)
    };
    ($State:ident<$S:ident>::$method:ident($state:expr, $grid:expr, $($name:ident: $type:ty),*) -> $Output:ty) => {{
        use core::any::Any;

        use crate::{Grid, GridCell, GridError, Hex, Square, Voxel};

        #[inline(never)]
        fn square(state: &mut $State<Square>, grid: &Grid<Square>, $($name: $type),*) -> Result<$Output, GridError> {
            state.$method(grid, $($name),*)
        }

        #[inline(never)]
        fn hex(state: &mut $State<Hex>, grid: &Grid<Hex>, $($name: $type),*) -> Result<$Output, GridError> {
            state.$method(grid, $($name),*)
        }

        #[inline(never)]
        fn voxel(state: &mut $State<Voxel>, grid: &Grid<Voxel>, $($name: $type),*) -> Result<$Output, GridError> {
            state.$method(grid, $($name),*)
        }

        let (state, grid): (&mut dyn Any, &dyn Any) = ($state, $grid);
        let result = if $S::SQUARE {
            state.downcast_mut().zip(grid.downcast_ref()).map(|(state, grid)| square(state, grid, $($name),*))
        } else if <$S::Cell as GridCell>::FLAT {
            state.downcast_mut().zip(grid.downcast_ref()).map(|(state, grid)| hex(state, grid, $($name),*))
        } else {
            state.downcast_mut().zip(grid.downcast_ref()).map(|(state, grid)| voxel(state, grid, $($name),*))
        };
        result.expect("`Shape` is sealed, and these are its three types")
    }};
}
pub(crate) use call_compiled_here;
