//! Measures the commands under `nimcat cat`: the speed and the memory of labelling, and the time of the bot.
//!
//! `cargo bench --bench shell` runs every part. To run only one, add its name, as in `-- labels`.

mod support;

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use support::{is_asked, peak_mib};

const NIMCAT: &str = env!("CARGO_BIN_EXE_nimcat");
const LABEL: &str = "cat analysis --fields position,winner,winning_moves";
/// One and two threads take turns this often, and the fastest run of each counts.
const RUNS: usize = 9;

type BenchResult<T = ()> = Result<T, Box<dyn Error>>;

fn nimcat(args: &str) -> Command {
    let mut command = Command::new(NIMCAT);
    command.args(args.split(' '));
    command
}

fn output_of(command: &mut Command) -> BenchResult<String> {
    let output = command.output()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Labels the positions that the command `source` prints, on one thread and on two.
fn time_labels(name: &str, source: &str) -> BenchResult {
    let positions = output_of(&mut nimcat(source))?;
    let input = tempfile::NamedTempFile::new()?;
    std::fs::write(&input, &positions)?;

    let mut fastest = [Duration::MAX; 2];
    for _ in 0..RUNS {
        for (threads, fastest) in (1..).zip(&mut fastest) {
            let mut command = nimcat(&format!("{LABEL} --threads {threads}"));
            command.arg(input.path()).stdout(tempfile::tempfile()?);
            let started = Instant::now();
            assert!(command.status()?.success());
            *fastest = started.elapsed().min(*fastest);
        }
    }

    let count = positions.lines().count();
    let [on_one, on_two] = fastest.map(|time| count as f64 / time.as_secs_f64());
    let ratio = on_two / on_one;
    println!("{count} {name}: {on_one:.0} a second on one thread, {on_two:.0} on two ({ratio:.2} times)");
    Ok(())
}

/// Sends `input` to a command a hundred times, and prints its peak memory after the first time and the last.
fn measure_memory(args: &str, input: &str) -> BenchResult {
    const ROUNDS: usize = 100;
    let mut child = nimcat(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut stdin = child.stdin.take().expect("stdin is piped");
    let mut replies = BufReader::new(child.stdout.take().expect("stdout is piped")).lines();

    let count = input.lines().count();
    let mut peaks = Vec::new();
    for _ in 0..ROUNDS {
        thread::scope(|scope| {
            scope.spawn(|| stdin.write_all(input.as_bytes()).expect("the command reads its input"));
            assert_eq!(replies.by_ref().take(count).count(), count);
        });
        peaks.push(peak_mib(&child)?);
    }
    drop(stdin);
    assert!(child.wait()?.success());

    let (first, last) = (peaks[0], peaks[ROUNDS - 1]);
    let total = count * ROUNDS;
    println!("{args}: {first:.1} MiB at {count} lines, {last:.1} MiB at {total} ({:.2} times)", last / first);
    Ok(())
}

/// Plays the bot against itself on the competition's boards. The table's times include starting the process.
fn time_bot() -> BenchResult {
    let bot = format!("gameguild:'{NIMCAT}' cat bot");
    for wall_count in [22, 44] {
        let mut command = nimcat(&format!("cat match --seed 1 --to-move cat --wall-count {wall_count}"));
        println!("{wall_count} walls: {}", output_of(command.args(["--cat", &bot, "--catcher", &bot]))?);
    }
    Ok(())
}

fn main() -> BenchResult {
    if is_asked("labels") {
        time_labels("default openings", "cat deal --seed 1 --count 3000")?;
        let games = "cat match --cat perfect --catcher greedy --win-rule enclosed --seed 1 --count 300";
        time_labels("middle games", &format!("{games} --positions -"))?;
    }
    if is_asked("memory") {
        measure_memory(LABEL, &output_of(&mut nimcat("cat deal --seed 1 --count 10000 --wall-count 20"))?)?;
        measure_memory("batch classic", &"{\"heaps\":[3,4,5]}\n".repeat(10_000))?;
    }
    if is_asked("bot") {
        time_bot()?;
    }
    Ok(())
}
