//! Measures what a piece of work really costs. Start at [`measure`].

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fs, process, ptr, thread};

/// An allocation past this fails, which ends the test and spares the machine.
const MOST_HELD: usize = 3 << 30;

/// How far behind the system's count of a thread's time may be.
const TICK: Duration = Duration::from_millis(4);

/// What is being measured, and since when.
static RUNNING: Mutex<(String, Option<Instant>)> = Mutex::new((String::new(), None));

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);
static ALLOCATED: AtomicUsize = AtomicUsize::new(0);

/// What an allocation counts as, besides its size.
const BYTES_PER_ALLOCATION: usize = 64;

struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Counts a block that changes its size, and says whether it may.
fn resize(before: usize, after: usize) -> bool {
    let held = (HELD.load(Relaxed) - before).saturating_add(after);
    if held > MOST_HELD {
        name_the_work();
        return false;
    }
    HELD.fetch_add(after.wrapping_sub(before), Relaxed);
    if after > before {
        PEAK.fetch_max(held, Relaxed);
        ALLOCATED.fetch_add(after - before + BYTES_PER_ALLOCATION, Relaxed);
    }
    true
}

// SAFETY: each call either fails with a null pointer or goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match resize(0, layout.size()) {
            true => unsafe { System.alloc(layout) },
            false => ptr::null_mut(),
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        match resize(layout.size(), size) {
            true => unsafe { System.realloc(block, layout, size) },
            false => ptr::null_mut(),
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        resize(layout.size(), 0);
        unsafe { System.dealloc(block, layout) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// The most bytes that were held at once, beyond those held before.
    pub peak: usize,
    /// All the bytes that were asked for. Unlike time, this measure of work is the same on every run.
    pub allocated: usize,
    pub time: Duration,
}

/// Work that fills the memory or does not end is named by `name`, and ends the process.
pub fn measure<T>(name: &str, work: impl FnOnce() -> T) -> (T, Cost) {
    *RUNNING.lock().unwrap() = (name.to_owned(), Some(Instant::now()));
    let (start, start_on_processor) = (Instant::now(), time_on_processor());
    let (held, allocated) = (HELD.load(Relaxed), ALLOCATED.load(Relaxed));
    PEAK.store(held, Relaxed);
    let result = work();
    let cost = Cost {
        peak: PEAK.load(Relaxed) - held,
        allocated: ALLOCATED.load(Relaxed).wrapping_sub(allocated),
        time: match time_on_processor().zip(start_on_processor) {
            Some((now, before)) => start.elapsed().min(now - before + TICK),
            None => start.elapsed(),
        },
    };
    (result, cost)
}

/// Ends the process if any one measurement takes longer than this.
pub fn give_up_after(patience: Duration) {
    thread::spawn(move || {
        let is_stuck = || (RUNNING.lock().unwrap().1).is_some_and(|it| it.elapsed() > patience);
        while !is_stuck() {
            thread::sleep(Duration::from_secs(1));
        }
        name_the_work();
        process::exit(1)
    });
}

/// It allocates nothing, since the allocator calls it.
fn name_the_work() {
    if let Ok(running) = RUNNING.try_lock() {
        writeln!(io::stderr(), "\nthis does not stop:\n{}", running.0).ok();
    }
}

/// How long this thread has run, which a busy machine does not stretch. Only Linux tells.
fn time_on_processor() -> Option<Duration> {
    let figures = fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    let nanoseconds = figures.split(' ').next()?.parse().ok()?;
    Some(Duration::from_nanos(nanoseconds))
}
