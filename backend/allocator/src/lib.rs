//! The memory allocator. It is a crate of its own so that all the others can forbid unsafe code.

pub use mimalloc::MiMalloc as Allocator;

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
