//! `nimcat cat deal`, which prints the reply of `/cat/deal` for each of a run of seeds.

use clap::Args;

use super::dealer::{BoardFlags, Dealer, FirstSeed};
use super::parallel::Threads;
use crate::cli::parse::named;
use crate::cli::progress::Progress;
use crate::cli::replies::{Reply, ReplyPrinter};
use crate::cli::streams::output_is_pipe;
use crate::games::cat::strategy::Strategy;
use crate::service::problem::Problem;
use crate::wire::cat::NewSession;
use crate::wire::output::encode;

// In a match, `--cat` names a player. Here that flag is free for the body's field `cat`.
#[derive(Args)]
#[command(mut_arg("cat_at", |flag| flag.visible_alias("cat")))]
pub(crate) struct DealFlags {
    /// How many boards to print
    #[arg(long, default_value_t = 1)]
    count: u32,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    first_seed: FirstSeed,
    #[command(flatten)]
    boards: BoardFlags,
    /// The server's strategy, if the record is posted as a session
    #[arg(long, value_name = "NAME", value_parser = named::<Strategy>(), ignore_case = true)]
    opponent: Option<Strategy>,
}

impl DealFlags {
    pub(super) fn run(&self) -> Result<(), String> {
        let dealer = Dealer::new(NewSession { opponent: self.opponent, ..self.boards.request() })?;
        let seeds = self.first_seed.seeds(self.count)?;

        let first_seed = seeds.start;
        let reply_for = move |seed: u64| {
            let record = dealer.deal(seed).map(|new_game| encode(&new_game.record()));
            let line_number = seed - first_seed + 1;
            Reply::to_line(line_number, record.map_err(Problem::from))
        };

        // The command that reads the pipe shows its own progress, and the two would overwrite each other.
        let progress = (!output_is_pipe()).then(|| Progress::new("boards", Some(self.count.into())));
        self.threads.answer_in_order(seeds.map(Ok), reply_for, ReplyPrinter::new(progress))
    }
}
