//! Makes glibc's allocator return freed memory to the operating system.

/// Configures the allocator for the rest of the process's life. Call this before any thread is started.
///
/// By default, glibc adapts to a program by keeping freed blocks of up to 32 MiB, separately for each thread. The
/// server would then hold the sum of every thread's peak, which is far more than the server's memory limits allow.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "glibc has no other way for a program to set this")]
pub(crate) fn return_freed_memory() {
    /// A block of this size or more goes back to the system when it is freed.
    const LARGE_BLOCK_BYTES: i32 = 256 << 10;

    /// How much freed memory each thread may keep in smaller blocks. This is enough for a search on the default board.
    const MAX_RETAINED_BYTES: i32 = 2 << 20;

    // SAFETY: `mallopt` takes two integers, and no other thread has been started yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
        libc::mallopt(libc::M_TRIM_THRESHOLD, MAX_RETAINED_BYTES);
    }
}

/// Other allocators are left as they are.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn return_freed_memory() {}
