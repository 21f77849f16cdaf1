//! The `hopstep` command.

fn main() -> std::process::ExitCode {
    hopstep::main()
}
