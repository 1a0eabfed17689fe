//! The server's peak memory under each costly flood, and under several at once, beside the sum that the manual gives.

use std::io;
use std::thread::scope;
use std::time::Duration;

use crate::flood::Flood;
use crate::flood_list;
use crate::floods::is_chosen;
use crate::support::Server;

const MANUAL: &str = include_str!("../../docs/limits.md");
const FLOOD_TIME: Duration = Duration::from_secs(4);
/// Long enough to fill the store, or a search's tables.
const LONG_TIME: Duration = Duration::from_secs(30);

/// The floods that are tried together. Each fills another part of the sum.
const TOGETHER: [&str; 6] = [
    "the largest uncounted request, unfinished",
    "sum: a million heaps with rules",
    "hackenbush: one cycle",
    "values: deep tables",
    "sum: many tables",
    "sum: a misère search",
];

struct Size {
    flags: Vec<&'static str>,
    /// The sum under "Sizing".
    bound_mib: f64,
}

/// The defaults and the small flags, as the manual gives them.
fn sizes() -> [Size; 2] {
    let line_with =
        |start: &str| MANUAL.lines().find(|line| line.starts_with(start)).expect("the manual has it");
    let sums = line_with("| **The sum**").split(' ').filter_map(|word| word.parse().ok());
    let sums: Vec<f64> = sums.collect();
    let small_flags = line_with("nimcat --solver-memory-mib").split(' ').skip(1).collect();
    [Size { flags: Vec::new(), bound_mib: sums[0] }, Size { flags: small_flags, bound_mib: sums[1] }]
}

impl Size {
    /// The sums are for two threads.
    fn start(&self) -> io::Result<Server> {
        Server::start(&[&self.flags[..], &["--solver-threads", "2"]].concat())
    }

    fn report(&self, server: &Server) -> io::Result<String> {
        let peak = server.peak_mib()?;
        Ok(format!("{peak:>5.0} ({:.2})", peak / self.bound_mib))
    }
}

pub fn run() -> io::Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    println!("The peak in MiB (of the manual's sum), with the default flags and with the small ones");
    let sizes = sizes();
    let floods = [flood_list::of_small_requests(), flood_list::of_large_requests()].concat();
    for flood in floods.iter().filter(|flood| is_chosen(flood)) {
        print!("{:<48}", flood.name);
        for size in &sizes {
            let server = size.start()?;
            let tally = flood.run(server.address(), FLOOD_TIME);
            print!(" {} {:<32}", size.report(&server)?, format!("{:?}", tally.statuses));
        }
        println!();
    }
    let together: Vec<&Flood> = floods.iter().filter(|flood| TOGETHER.contains(&&*flood.name)).collect();
    let sessions = flood_list::of_growing_sessions();
    for size in sizes.iter().filter(|_| is_chosen(&sessions)) {
        let server = size.start()?;
        let tally = sessions.run(server.address(), 2 * LONG_TIME);
        println!("{:<48} {} {:?}", sessions.name, size.report(&server)?, tally.statuses);
        flood_together(&server, &together);
        println!("{:<48} {}", "and then six floods from six addresses", size.report(&server)?);
    }
    Ok(())
}

fn flood_together(server: &Server, floods: &[&Flood]) {
    let address = server.address();
    scope(|scope| {
        for (&flood, host) in floods.iter().zip(1..) {
            let flood = flood.clone().forwarded_for(&format!("192.0.2.{host}"));
            scope.spawn(move || flood.run(address, LONG_TIME));
        }
    });
}
