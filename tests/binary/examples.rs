//! Runs the `console` blocks of the README and the docs, in a real shell and with real curl.

use std::process::Command;

use crate::server::Server;

const MARK: &str = "--- next command ---\n";

/// Each command after a `$ ` prompt, with the output shown below it.
fn examples(markdown: &str) -> Vec<(String, String)> {
    let mut examples: Vec<(String, String)> = Vec::new();
    for block in markdown.split("```console\n").skip(1) {
        for line in block.split("```").next().unwrap().lines() {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some(command), _) => examples.push((command.to_owned(), String::new())),
                (None, Some((command, _))) if command.ends_with('\\') => *command += &format!("\n{line}"),
                (None, last) => last.unwrap().1 += line,
            }
        }
    }
    examples
}

/// Whether `actual` is what `shown` shows, where `…` stands for anything and white space is ignored.
fn matches(shown: &str, actual: &str) -> bool {
    let [shown, actual] = [shown, actual].map(|text| text.split_whitespace().collect::<String>());
    let Some((head, rest)) = shown.split_once('…') else { return shown == actual };
    let (middle, tail) = rest.rsplit_once('…').unwrap_or(("", rest));
    let between = actual.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail));
    middle
        .split('…')
        .try_fold(between.unwrap_or_default(), |rest, part| Some(rest.split_once(part)?.1))
        .is_some()
        && between.is_some()
}

#[test]
fn the_documented_commands_print_what_is_shown() {
    if Command::new("curl").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI must have curl");
        return eprintln!("skipped: curl is not installed");
    }
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let (server, mut checked) = (Server::start(&[]), 0);
    for page in
        docs.chain([root.join("README.md")]).filter(|page| page.extension().is_some_and(|end| end == "md"))
    {
        let examples = examples(&std::fs::read_to_string(&page).unwrap().replace("\r\n", "\n"));
        let script: String =
            examples.iter().map(|(command, _)| format!("{command}\nprintf -- '{MARK}'\n")).collect();
        let mut shell = Command::new("sh");
        shell.args(["-ec", &script.replace("localhost:8080", &server.address)]);
        let built = std::path::Path::new(env!("CARGO_BIN_EXE_nimcat")).parent().unwrap().display();
        shell.env("PATH", format!("{built}:{}", std::env::var("PATH").unwrap()));
        let output = shell.env("no_proxy", "*").current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap();
        assert!(output.status.success(), "{page:?}: {}", String::from_utf8_lossy(&output.stderr));
        for ((command, shown), actual) in
            examples.iter().zip(String::from_utf8(output.stdout).unwrap().split(MARK))
        {
            assert!(
                matches(shown, actual),
                "{page:?}: `{command}` printed\n{actual}\nbut the page shows\n{shown}"
            );
            checked += 1;
        }
    }
    assert!(checked >= 3);
}

#[test]
fn an_ellipsis_matches_only_what_it_leaves_out() {
    assert!(matches("{a, …, c…}", "{a,b,c,d}\n"));
    assert!(!matches("{a, …, x…}", "{a,b,c,d}") && !matches("{b…}", "{a}") && !matches("a", "ab"));
}
