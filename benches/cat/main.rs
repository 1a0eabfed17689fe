//! The cat routes that search, over HTTP: how long they take, and what they prove.
//!
//! `cargo bench --bench cat` runs every part. To run only one, add its name, as in `-- games`.

mod games;
mod large;
mod par;
mod proofs;
mod puzzles;
mod sample;
#[path = "../support/mod.rs"]
mod support;

use support::{Connection, Server, is_asked};

type Part = fn(&mut Connection);

fn main() {
    let server = Server::start(&[]).expect("a server");
    let parts: [(&str, Part); 4] =
        [("games", games::run), ("puzzles", puzzles::run), ("large", large::run), ("par", par::run)];
    for (name, run) in parts {
        if is_asked(name) {
            run(&mut server.connect().expect("a connection"));
        }
    }
}
