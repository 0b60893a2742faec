//! Plays, analyses and replays Yote and Yut Nori in a browser.

fn main() -> std::process::ExitCode {
    yote_engine::cli::board::main()
}
