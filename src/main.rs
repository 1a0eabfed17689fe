fn main() -> std::process::ExitCode {
    nimcat::cli::run()
}
