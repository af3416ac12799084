//! Working memory whose type only one kind of map knows.

use alloc::boxed::Box;
use core::any::Any;
use core::fmt;

use super::Shareable;

/// Holds a search. It is empty until a map first asks for one.
#[derive(Default)]
pub(crate) struct Memory {
    stored: Option<Box<dyn Stored>>,
    /// The largest grid for which a new search may take memory for every cell at once.
    pub dense_cells: usize,
}

trait Stored: Any + Shareable {}

impl<T: Any + Shareable> Stored for T {}

impl Memory {
    /// The stored `T`, or else a new one.
    pub(super) fn get_or_default<T: Any + Shareable + Default>(&mut self) -> &mut T {
        let Ok(stored) = self.get(|| Ok::<_, core::convert::Infallible>(T::default()));
        stored
    }

    /// The stored `T`. If the memory is empty or holds another type, `make` gives the new contents.
    #[inline]
    pub(super) fn get<T: Any + Shareable, E>(
        &mut self,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<&mut T, E> {
        // A search is built on the stack, which only the first query should pay for.
        #[cold]
        #[inline(never)]
        fn boxed<T: Stored, E>(make: impl FnOnce() -> Result<T, E>) -> Result<Box<dyn Stored>, E> {
            Ok(Box::new(make()?))
        }
        let stored = match self.stored.take() {
            Some(stored) if (&*stored as &dyn Any).is::<T>() => stored,
            _ => boxed(make)?,
        };
        let stored: &mut dyn Any = &mut **self.stored.insert(stored);
        Ok(stored.downcast_mut().expect("the contents were checked or made just above"))
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Memory").finish_non_exhaustive()
    }
}
