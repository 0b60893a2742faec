//! The engine: it speaks the protocol, and has benchmarks, tablebases and training as subcommands.

fn main() -> std::process::ExitCode {
    yote_engine::cli::engine::main()
}
