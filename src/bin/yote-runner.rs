//! The tournament runner.

fn main() -> std::process::ExitCode {
    yote_engine::cli::runner::main()
}
