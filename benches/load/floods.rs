//! A game in progress beside each flood in turn, played from another address and then from the flood's own.

use std::io;
use std::net::Ipv4Addr;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use crate::flood::{Flood, Tally};
use crate::flood_list;
use crate::support::{Server, quantile_ms};

const FLOOD_TIME: Duration = Duration::from_secs(2);
const BETWEEN_MOVES: Duration = Duration::from_millis(50);
const OTHER_ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);

/// Whether the variable `ONLY` is unset, or lists a part of the flood's name. Its entries are separated by `|`.
pub fn is_chosen(flood: &Flood) -> bool {
    std::env::var("ONLY").ok().is_none_or(|parts| parts.split('|').any(|part| flood.name.contains(part)))
}

pub fn run() -> io::Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    println!(
        "The slowest move in ms (moves refused), from another address and from the same; the flood's replies"
    );
    let floods =
        [flood_list::of_every_route(1000), flood_list::of_small_requests(), flood_list::of_large_requests()];
    for flood in floods.iter().flatten().filter(|flood| is_chosen(flood)) {
        let (apart, mut tally) = play_beside(flood, OTHER_ADDRESS)?;
        let (together, _) = play_beside(flood, Ipv4Addr::LOCALHOST)?;
        print!("{:<48} {apart} {together}  {:?}", flood.name, tally.statuses);
        if !tally.refusals.is_empty() {
            print!(", a 503 in {:.0} ms at the median", quantile_ms(&mut tally.refusals, 0.5));
        }
        println!();
    }
    Ok(())
}

/// Plays against `perfect` and `two_distance` in turn, with a new connection for each move, and says how that went.
fn play_beside(flood: &Flood, player: Ipv4Addr) -> io::Result<(String, Tally)> {
    let server = Server::start(&[])?;
    let mut moves = Vec::new();
    for opponent in ["perfect", "two_distance"] {
        let session = server.create_session(&format!(r#"{{"seed":1,"opponent":"{opponent}"}}"#))?;
        moves.push((format!("{session}/walls"), r#"{"row":8,"col":7}"#));
        moves.push((format!("{session}/restart"), ""));
    }
    // The games are under way before the flood begins.
    for (path, body) in &moves {
        server.connect()?.post(path, &[body.as_bytes()])?;
    }
    let address = server.address();
    scope(|scope| {
        let flooding = scope.spawn(|| flood.run(address, FLOOD_TIME));
        let mut times = Vec::new();
        let mut refused = 0;
        while !flooding.is_finished() {
            sleep(BETWEEN_MOVES);
            let (path, body) = &moves[times.len() % moves.len()];
            let started = Instant::now();
            match server
                .connect_from(player)
                .and_then(|mut connection| connection.post(path, &[body.as_bytes()]))
            {
                Ok((200, _)) => times.push(started.elapsed()),
                _ => refused += 1,
            }
        }
        let outcome = format!("{:>5.0} ({refused})", quantile_ms(&mut times, 1.0));
        Ok((outcome, flooding.join().expect("the flood did not panic")))
    })
}
