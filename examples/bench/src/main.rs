//! The benchmark, with no peers.

fn main() -> std::process::ExitCode {
    ledger_bench::main(ledger_bench::workloads())
}
