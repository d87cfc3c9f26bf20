//! The table's memory, on huge pages where the system has them.

use crate::Error;

/// Allocates `len` default values, and touches them all so that no search waits for a page.
pub fn allocate<T: Default>(len: usize) -> Result<Box<[T]>, Error> {
    let mut values = Vec::new();
    values
        .try_reserve_exact(len)
        .map_err(|_| Error::OutOfMemory(len.saturating_mul(size_of::<T>())))?;
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(values.spare_capacity_mut());
    values.resize_with(len, T::default);
    Ok(values.into_boxed_slice())
}

/// Probes land all over the table, and on small pages nearly each one would miss the TLB.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let len = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the range lies within `memory`, and this advice leaves its contents alone.
        // If it is refused, the table is only slower.
        unsafe { libc::madvise(start.add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
    }
}
