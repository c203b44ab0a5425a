//! The `parlour` command.

fn main() -> std::process::ExitCode {
    parlour::run(parlour::games::ALL)
}
