//! The memory allocator. It is a crate of its own so that all the others can forbid unsafe code.

pub use mimalloc::MiMalloc as Allocator;

/// The place of `mi_option_purge_delay` in `mimalloc.h`, for which the bindings have no name.
const PURGE_DELAY: libmimalloc_sys::mi_option_t = 15;
const PURGE_AFTER_MILLIS: std::ffi::c_long = 25;

/// By itself the allocator keeps free memory for a second, which makes a bulk load's peak a third higher.
pub fn keep_little_free_memory() {
    // SAFETY: it takes no pointer, and is called before there is a second thread.
    unsafe { libmimalloc_sys::mi_option_set(PURGE_DELAY, PURGE_AFTER_MILLIS) };
}

/// The allocator hands free memory back to the system only while it is being used, so a server that falls idle would
/// keep all that its last burst of work needed.
pub fn release_free_memory() {
    // SAFETY: it takes no pointer, and any thread may call it at any time.
    unsafe { libmimalloc_sys::mi_collect(true) };
    // SQLite and librdkafka take theirs from the C library. SAFETY: as above.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0)
    };
}
