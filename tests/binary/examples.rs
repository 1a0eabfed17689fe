//! Runs the `console` blocks of the README and the docs, in a real shell and with real curl.
//!
//! In such a block, a line that starts with `$ ` is a command, and the lines below it are what the command prints.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::pipes::{has_python, pipe, run, shell};
use crate::server::Server;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The script prints this line after each command, so that its output can be split by command.
const END_OF_OUTPUT: &str = "--- end of output ---\n";

/// A command of a page, with the output that the page shows below it.
struct Example {
    command: String,
    shown_output: String,
}

/// Every Markdown file in `folder` and its sub-folders.
fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            pages.extend(pages_in(&path));
        } else if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
    pages
}

/// The examples in the `console` blocks of a page. A command that ends with `\` continues on the next line.
fn parse_examples(markdown: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    let mut in_console_block = false;

    for line in markdown.lines() {
        if line.starts_with("```") {
            in_console_block = line == "```console";
            continue;
        }
        if !in_console_block {
            continue;
        }
        if let Some(command) = line.strip_prefix("$ ") {
            examples.push(Example { command: command.to_owned(), shown_output: String::new() });
            continue;
        }

        let example = examples.last_mut().expect("a console block starts with a command");
        if example.command.ends_with('\\') {
            example.command.push('\n');
            example.command.push_str(line);
        } else {
            example.shown_output.push_str(line);
        }
    }
    examples
}

/// Counts the lines of the docs that start with a `$ ` prompt, in any kind of block.
///
/// This uses grep, so that a page or a command that the functions above overlook is still counted.
fn count_prompts() -> usize {
    let mut grep = Command::new("grep");
    grep.current_dir(ROOT);
    grep.args(["-r", "--include=*.md", r"^[[:space:]]*\$ ", "README.md", "CHANGELOG.md", "docs"]);

    let output = grep.output().unwrap();
    assert!(output.status.success(), "grep found no command: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().count()
}

/// Runs the examples of one page and returns what each printed.
///
/// They share one shell, because a command may use a variable that an earlier one has set.
fn run_examples(page: &Path, examples: &[Example], server: &Server) -> Vec<String> {
    let mut script = String::new();
    for example in examples {
        let command = example.command.replace("localhost:8080", &server.address);
        script.push_str(&format!("{command}\nprintf -- '{END_OF_OUTPUT}'\n"));
    }

    let output =
        shell(&script, Path::new(env!("CARGO_TARGET_TMPDIR"))).env("no_proxy", "*").output().unwrap();
    assert!(output.status.success(), "{page:?}: {}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    printed.split_terminator(END_OF_OUTPUT).map(str::to_owned).collect()
}

/// Whether `actual` is what `shown` shows, where `…` stands for anything and white space is ignored.
fn matches(shown: &str, actual: &str) -> bool {
    let shown: String = shown.split_whitespace().collect();
    let actual: String = actual.split_whitespace().collect();

    let parts: Vec<&str> = shown.split('…').collect();
    let [first, middle @ .., last] = parts.as_slice() else { return shown == actual };
    let Some(after_first) = actual.strip_prefix(first) else { return false };
    let Some(mut remaining) = after_first.strip_suffix(last) else { return false };

    for part in middle {
        let Some((_, after_part)) = remaining.split_once(part) else { return false };
        remaining = after_part;
    }
    true
}

#[test]
fn the_documented_commands_print_what_is_shown() {
    if Command::new("curl").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI must have curl");
        eprintln!("skipped: curl is not installed");
        return;
    }

    let root = Path::new(ROOT);
    let mut pages = pages_in(&root.join("docs"));
    pages.push(root.join("README.md"));
    pages.push(root.join("CHANGELOG.md"));

    let server = Server::start(&[]);
    let mut commands_checked = 0;
    for page in pages {
        let examples = parse_examples(&fs::read_to_string(&page).unwrap());
        let outputs = run_examples(&page, &examples, &server);
        assert_eq!(outputs.len(), examples.len(), "{page:?}: the shell did not run every command");

        for (Example { command, shown_output }, output) in examples.iter().zip(&outputs) {
            assert!(
                matches(shown_output, output),
                "{page:?}: `{command}` printed\n{output}\nbut the page shows\n{shown_output}"
            );
            commands_checked += 1;
        }
    }

    assert_eq!(
        commands_checked,
        count_prompts(),
        "every `$ ` command must be in an unindented console block"
    );
}

#[test]
fn an_ellipsis_matches_only_what_it_leaves_out() {
    assert!(matches("{a, …, c…}", "{a,b,c,d}\n"));
    assert!(!matches("{a, …, x…}", "{a,b,c,d}"));
    assert!(!matches("{b…}", "{a}"));
    assert!(!matches("{a…b}", "{a,c}"));
    assert!(!matches("a", "ab"));
}

/// Saves the first block of `language` on a page of the manual as `file_name`, in a new folder.
fn folder_with_block(page: &str, language: &str, file_name: &str) -> tempfile::TempDir {
    let page = fs::read_to_string(Path::new(ROOT).join("docs").join(page)).unwrap();
    let (_, from_block) = page.split_once(&format!("```{language}\n")).unwrap();
    let (block, _) = from_block.split_once("```").unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file_name), block).unwrap();
    folder
}

fn folder_with_documented_bot() -> tempfile::TempDir {
    folder_with_block("shell.md", "python", "bot.py")
}

#[test]
fn the_documented_script_turns_its_rule_into_a_graph() {
    if !has_python() {
        return;
    }
    let folder = folder_with_block("graph-games.md", "python", "graph.py");
    let (code, output, errors) =
        pipe(&mut shell("python3 graph.py | nimcat batch graph --nodes", folder.path()), b"");
    assert_eq!((code, errors.as_str()), (Some(0), ""));
    assert!(output.contains(r#""values":[3,2]"#), "{output}");
}

#[test]
fn the_documented_loop_stops_at_a_solution_that_plays_misere_as_normal() {
    let folder = folder_with_block("contests.md", "sh", "loop.sh");
    let solution = "#!/bin/sh\nnimcat judge classic --words Alice,Bob --prefix case\n";
    fs::write(folder.path().join("solution"), solution).unwrap();
    let (_, output, errors) =
        pipe(&mut shell("chmod +x solution; . ./loop.sh; echo seed $seed", folder.path()), b"");
    assert!(output.contains("differ") && output.ends_with("seed 1\n"), "{output}{errors}");
}

#[test]
fn the_documented_bot_plays_both_sides_without_a_forfeit() {
    if !has_python() {
        return;
    }
    let folder = folder_with_documented_bot();
    let script =
        "nimcat cat match --cat 'exec:python3 bot.py' --catcher 'exec:python3 bot.py' --move-time 1m --json";
    let (code, output, errors) = pipe(&mut shell(script, folder.path()), b"");
    assert_eq!((code, errors.as_str()), (Some(0), ""));
    assert!(output.contains(r#""games":100,"#), "{output}");
    assert!(output.contains(r#""forfeits":{"cat":0,"catcher":0}"#), "{output}");
}

/// The names under "Commands:" in the help of `command`.
fn subcommands(command: &str) -> Vec<String> {
    let (_, help, _) = run(&format!("{command} --help"), "");
    let listed =
        help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.map(|line| line.split_whitespace().next().unwrap());
    names.filter(|&name| name != "help").map(|name| format!("{command} {name}")).collect()
}

#[test]
fn every_command_has_an_example_in_its_help_that_works() {
    if !has_python() {
        return;
    }
    let folder = folder_with_documented_bot();
    let commands = [subcommands(""), subcommands("cat")].concat();
    assert!(commands.contains(&"cat match".to_owned()), "{commands:?}");
    for command in commands {
        let (_, help, _) = run(&format!("{command} --help"), "");
        let (_, example) = help.split_once("\nExample:\n").unwrap_or_else(|| panic!("{command}: {help}"));
        assert!(example.contains(&format!("nimcat {}", command.trim())), "{command}: {example}");

        let needs_a_server = ["health", "backup", "restore"].contains(&command.trim());
        if !needs_a_server {
            let (code, _, errors) = pipe(&mut shell(example, folder.path()), b"");
            assert_eq!((code, errors.as_str()), (Some(0), ""), "{example}");
        }
    }
}
