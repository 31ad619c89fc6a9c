//! The `mexbook` command.

fn main() -> std::process::ExitCode {
    mexbook::run_command_line()
}
