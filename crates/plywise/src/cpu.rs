//! Instructions that not every processor has, chosen at run time.

/// Runs `body` compiled for AVX2, BMI and POPCNT where the processor has them.
///
/// Only code that is inlined into `body` benefits, so the closure needs `#[inline(always)]`.
/// Debug builds have the portable code only, which halves their compile time and has tests run it. So the
/// engine's larger functions are forced inline in release builds alone.
#[inline(always)]
pub fn accelerated<R>(body: impl FnOnce() -> R) -> R {
    #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
    if x86::is_modern() {
        // SAFETY: `is_modern` has found every feature that `run` enables.
        return unsafe { x86::run(body) };
    }
    portable(body)
}

/// Kept out of line, so that the callers of `accelerated` stay small.
#[cfg_attr(target_arch = "x86_64", inline(never))]
fn portable<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// Starts to load `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch reads nothing that the program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Starts to take `value` into the cache and out of those of other cores, since it is about to change.
#[inline(always)]
pub fn prefetch_to_write<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it reads nothing that the program can see, and processors that lack it pass over it.
    unsafe {
        std::arch::asm!("prefetchw [{}]", in(reg) value, options(nostack, preserves_flags, readonly));
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
mod x86 {
    use std::sync::LazyLock;

    static IS_MODERN: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });

    #[inline(always)]
    pub(super) fn is_modern() -> bool {
        *IS_MODERN
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn run<R>(body: impl FnOnce() -> R) -> R {
        body()
    }
}
