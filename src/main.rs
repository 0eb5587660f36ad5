fn main() -> std::process::ExitCode {
    tallgrass::cli::main()
}
