//! `nimcat check`, and the manual's checker in Python.

use std::process::Command;

use serde_json::{Value, json};

use crate::pipes::pipe;
use crate::server::{Server, nimcat};

fn proofs() -> Vec<Value> {
    let server = Server::start(&[]);
    let walls = json!([{"row": 0, "col": 3}, {"row": 1, "col": 9}, {"row": 5, "col": 1}]);
    let bodies = [
        json!({"walls": walls}),
        json!({"rows": 7, "cols": 7}),
        json!({"rows": 7, "cols": 7, "to_move": "cat"}),
        json!({"board": ["#####", "#####", "#.C.#", "#####", "#####"], "to_move": "cat"}),
        json!({"cat": {"row": 0, "col": 0}}),
    ];
    bodies
        .iter()
        .map(|body| serde_json::from_str(&server.post("/cat/proof", body.to_string().as_bytes()).1).unwrap())
        .collect()
}

/// Ways to spoil the proofs, each with what `nimcat check` must say.
fn spoiled() -> Vec<(Value, String)> {
    let (proofs, mut spoiled) = (proofs(), Vec::new());
    for (which, pointer, value, words) in [
        (0, "/winner", json!("cat"), "Lemma 0 does not hold: it speaks for the catcher"),
        (0, "/position/walls", json!([]), "needs a wall on"),
        (0, "/position/to_move", json!("cat"), "The claim does not hold"),
        (0, "/lemmas/7/cat/row", json!(0), "Lemma 7 does not hold"),
        (0, "/lemmas/7/cat/row", json!(-1), "lemmas[7].cat.row"),
        (
            0,
            "/lemmas/7",
            json!({"cat": {"row": 5, "col": 5}}),
            "Lemma 7 does not hold: it must have exactly one",
        ),
        (
            0,
            "/lemmas/7",
            json!({"cat": {"row": 5, "col": 5}, "sealed": []}),
            "Lemma 7 does not hold: the cat can walk",
        ),
        (0, "/lemmas", json!([]), "it has no lemmas"),
        (0, "/winner", json!("unknown"), "proves nothing"),
        (0, "/proved", json!(false), "proves nothing"),
        (0, "", json!({"type": "about:blank", "detail": "Too large."}), "the server refused: Too large."),
        (3, "/position/to_move", json!("catcher"), "The claim does not hold"),
        (1, "/lemmas/0/threats/1", proofs[1]["lemmas"][0]["threats"][0].clone(), "stops every threat"),
        (1, "/lemmas/0/threats", json!([]), "no threats"),
        (1, "/lemmas/0/threats/0/then", json!(0), "does not come before it"),
        (1, "/position/cat/col", json!(2), "its cat must stand on (3, 2)"),
        (2, "/position/walls", json!([proofs[2]["lemmas"][0]["threats"][0]["step"]]), "to be open"),
        (2, "/move", json!({"row": 0, "col": 0}), "The claim does not hold"),
    ] {
        let mut proof = proofs[which].clone();
        *proof.pointer_mut(pointer).unwrap() = value;
        spoiled.push((proof, words.to_owned()));
    }
    spoiled
}

#[test]
fn the_check_command_takes_proofs_and_names_what_fails() {
    let check = |input: &[u8]| pipe(nimcat().arg("check"), input);
    for proof in proofs() {
        let (code, out, _) = check(format!("\u{feff}{proof:#}").replace('\n', "\r\n").as_bytes());
        assert!(
            code == Some(0) && out.starts_with(&format!("The {} wins", proof["winner"].as_str().unwrap())),
            "{out}"
        );
    }
    let cut_short = proofs()[0].to_string()[..999].to_owned();
    let spoiled = spoiled().into_iter().map(|(proof, words)| (proof.to_string(), words));
    for (text, words) in
        spoiled.chain([(cut_short, "not JSON".to_owned()), (String::new(), "is empty".to_owned())])
    {
        let (code, out, errors) = check(text.as_bytes());
        assert!(code == Some(1) && out.is_empty() && errors.contains(&words), "{words}: {errors}");
    }
    assert!(
        pipe(nimcat().args(["check", "no-such-proof.json"]), b"")
            .2
            .contains("cannot read no-such-proof.json")
    );
}

const PYTHON_CHECKER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/check_proof.py");

fn has_python() -> bool {
    let has_python =
        Command::new("python3").arg("--version").output().is_ok_and(|output| output.status.success());
    assert!(has_python || std::env::var_os("CI").is_none(), "CI must have Python");
    has_python
}

#[test]
fn the_python_checker_agrees() {
    if !has_python() {
        return eprintln!("skipped: python3 is not installed");
    }
    let check = |text: String| pipe(Command::new("python3").arg(PYTHON_CHECKER), text.as_bytes());
    for proof in proofs() {
        let winner = proof["winner"].as_str().unwrap();
        assert_eq!(check(format!("\u{feff}{proof:#}")).1, format!("The {winner} wins.\n"));
    }
    for (proof, words) in spoiled() {
        let (code, _, errors) = check(proof.to_string());
        assert!(code == Some(1) && errors.starts_with("Refused"), "{words}: {errors}");
    }
}

/// Copies of `value` that differ from it in one place. Each says whether the server could write a value of its form.
fn mutants(value: &Value) -> Vec<(Value, bool)> {
    let odd = json!([null, true, false, -1, 0, 99, 4_294_967_296_u64, 1.5, "", "2", "CAT", [], {}, [[]], {"row": 1, "col": 1}]);
    let mut found: Vec<(Value, bool)> =
        odd.as_array().unwrap().iter().map(|odd| (odd.clone(), false)).collect();
    match value {
        Value::Number(number) => {
            let number = number.as_i64().unwrap();
            found.extend([-2, -1, 1, 2].map(|step| (json!(number + step), true)));
            found.extend([(json!(number.to_string()), false), (json!(number as f64), false)]);
        }
        Value::String(_) => found.extend(["cat", "catcher", "unknown"].map(|name| (json!(name), true))),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let with = |others: &[Value]| json!([&items[..index], others, &items[index + 1..]].concat());
                found.extend([(with(&[]), true), (with(&[item.clone(), item.clone()]), true)]);
                found.extend(mutants(item).into_iter().map(|(mutant, is_usual)| (with(&[mutant]), is_usual)));
            }
        }
        Value::Object(fields) => {
            let with = |name: &str, field: Value| {
                let mut changed = value.clone();
                changed[name] = field;
                changed
            };
            for name in ["other", "version", "threats", "answers", "sealed", "moves"] {
                found.push((with(name, json!([])), false));
            }
            for (name, field) in fields {
                let mut without = fields.clone();
                without.remove(name);
                found.push((without.into(), false));
                found.extend(
                    mutants(field).into_iter().map(|(mutant, is_usual)| (with(name, mutant), is_usual)),
                );
            }
        }
        _ => {}
    }
    found
}

/// Runs the checker on each line of the input, and prints what it says. Starting Python for each would take minutes.
const CHECK_EACH_LINE: &str = "
import io, sys
checker = compile(open(sys.argv[1]).read(), sys.argv[1], 'exec')
for line in list(sys.stdin.buffer):
    sys.stdin = io.TextIOWrapper(io.BytesIO(line))
    try:
        exec(checker, {'__name__': '__main__'})
    except SystemExit as refusal:
        print(refusal)
";

#[test]
fn the_python_checker_refuses_every_mutant_that_the_check_command_does() {
    if !has_python() {
        return eprintln!("skipped: python3 is not installed");
    }
    let server = Server::start(&[]);
    let proof = |board: &str, to_move: &str| -> Value {
        let body = json!({"board": board, "to_move": to_move}).to_string();
        serde_json::from_str(&server.post("/cat/proof", body.as_bytes()).1).unwrap()
    };
    let mut proofs = vec![proof("C.. ... ...", "cat")];
    for board in
        ["..#.. .#.#. .#C#. .##.. .....", "..... ..... .#C#. .##.. .....", ".## #C# .##", ".## #C. .##"]
    {
        proofs.extend(["cat", "catcher"].map(|to_move| proof(board, to_move)));
    }
    let mut sealed = proof(".## #C# .##", "cat");
    sealed["lemmas"] = json!([{"cat": {"row": 1, "col": 1}, "sealed": sealed["position"]["walls"]}]);
    // The lie of a walled-in cat that wins is one step from many others.
    let mut lie = proof(".## #C# .##", "catcher");
    (lie["winner"], lie["move"], lie["lemmas"]) = (json!("cat"), json!(null), json!([]));
    proofs.extend([sealed, lie]);

    let mut cases: Vec<(String, bool)> =
        proofs.iter().flat_map(mutants).map(|(mutant, is_usual)| (mutant.to_string(), is_usual)).collect();
    let whole = proofs[1].to_string();
    let repeated = whole.replace(r#""proved":true"#, r#""proved":false,"proved":true"#);
    cases.extend(
        [repeated, whole[..99].to_owned(), String::new(), "[".repeat(100_000)].map(|text| (text, true)),
    );

    let input: String = cases.iter().map(|(text, _)| format!("{text}\n")).collect();
    let (code, out, errors) =
        pipe(Command::new("python3").args(["-c", CHECK_EACH_LINE, PYTHON_CHECKER]), input.as_bytes());
    assert_eq!((code, errors.as_str(), out.lines().count()), (Some(0), "", cases.len()));
    let mut accepted = 0;
    for ((text, is_usual), said) in cases.iter().zip(out.lines()) {
        let is_refused = said.starts_with("Refused: ");
        match nimcat::service::cat::check_proof(text.as_bytes()) {
            Ok(_) if is_refused => assert!(!is_usual, "{said}: {text}"),
            Ok(proof) => {
                assert_eq!(said, format!("The {} wins.", proof.winner), "{text}");
                accepted += 1;
            }
            Err(error) => assert!(is_refused, "{}: {text}", error.detail),
        }
    }
    assert!(accepted > 100 && cases.len() - accepted > 1000, "{accepted} of {}", cases.len());
}
