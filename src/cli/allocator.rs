//! Making the system's allocator give freed memory back.

/// Left to itself, glibc learns to keep freed blocks of up to 32 MiB, apart for each thread. The server would then hold
/// the sum of what its threads have ever needed, and not what the limits allow at one time.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "glibc has no other way for a program to set this")]
pub fn return_freed_memory() {
    /// A block of this size or more goes back to the system when it is freed.
    const LARGE_BLOCK_BYTES: i32 = 256 << 10;
    /// What each thread may keep of smaller ones. It is enough for a search on the default board.
    const KEPT_BYTES: i32 = 2 << 20;
    // SAFETY: `mallopt` takes two integers, and no other thread has been started yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
        libc::mallopt(libc::M_TRIM_THRESHOLD, KEPT_BYTES);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_freed_memory() {}
