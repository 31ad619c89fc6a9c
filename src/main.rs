//! The `mexbook` command.

/// A build makes millions of small allocations, at which this is quicker than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    mexbook::run_command_line()
}
