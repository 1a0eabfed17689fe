//! Tests the two checkers of proofs: `nimcat check`, and `docs/check_proof.py`.

use std::process::Command;

use nimcat::service::cat::check_proof;
use serde_json::{Map, Value, json};

use crate::pipes::{has_python, pipe};
use crate::server::{Server, nimcat};

const PYTHON_CHECKER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/check_proof.py");
const BYTE_ORDER_MARK: char = '\u{feff}';

fn ask_for_proof(server: &Server, body: Value) -> Value {
    let reply = server.post("/cat/proof", body.to_string().as_bytes()).1;
    serde_json::from_str(&reply).unwrap()
}

/// Proofs of each kind, as the server wrote them.
struct SampleProofs {
    /// The catcher wins, and is to move.
    trap: Value,
    /// The cat wins, with the catcher to move.
    escape: Value,
    /// The cat wins, and is to move.
    escape_with_move: Value,
    /// The cat is to move, but is already shut in.
    shut_in: Value,
    /// The cat is already on the edge.
    escaped: Value,
}

/// A text that is no valid proof, and words that `nimcat check` must say about it.
struct Spoiled {
    text: String,
    message: &'static str,
}

/// `proof` with `value` in the place that the JSON `pointer` names.
fn spoil(proof: &Value, pointer: &str, value: Value, message: &'static str) -> Spoiled {
    let mut proof = proof.clone();
    *proof.pointer_mut(pointer).unwrap() = value;
    Spoiled { text: proof.to_string(), message }
}

impl SampleProofs {
    fn fetch() -> Self {
        let server = Server::start(&[]);
        let walls = json!([{"row": 0, "col": 3}, {"row": 1, "col": 9}, {"row": 5, "col": 1}]);
        let closed_board = ["#####", "#####", "#.C.#", "#####", "#####"];
        Self {
            trap: ask_for_proof(&server, json!({"walls": walls})),
            escape: ask_for_proof(&server, json!({"rows": 7, "cols": 7})),
            escape_with_move: ask_for_proof(&server, json!({"rows": 7, "cols": 7, "to_move": "cat"})),
            shut_in: ask_for_proof(&server, json!({"board": closed_board, "to_move": "cat"})),
            escaped: ask_for_proof(&server, json!({"cat": {"row": 0, "col": 0}})),
        }
    }

    fn all(&self) -> [&Value; 5] {
        [&self.trap, &self.escape, &self.escape_with_move, &self.shut_in, &self.escaped]
    }

    fn spoiled(&self) -> Vec<Spoiled> {
        let Self { trap, escape, escape_with_move, shut_in, .. } = self;
        let no_argument = json!({"cat": {"row": 5, "col": 5}});
        let nothing_sealed = json!({"cat": {"row": 5, "col": 5}, "sealed": []});
        let problem = json!({"type": "about:blank", "detail": "Too large."});
        let first_threat = &escape["lemmas"][0]["threats"][0];
        let needed_cell = &escape_with_move["lemmas"][0]["threats"][0]["step"];
        vec![
            spoil(trap, "/winner", json!("cat"), "Lemma 0 does not hold: it speaks for the catcher"),
            spoil(trap, "/position/walls", json!([]), "needs a wall on"),
            spoil(trap, "/position/to_move", json!("cat"), "The claim does not hold"),
            spoil(trap, "/lemmas/7/cat/row", json!(0), "Lemma 7 does not hold"),
            spoil(trap, "/lemmas/7/cat/row", json!(-1), "lemmas[7].cat.row"),
            spoil(trap, "/lemmas/7", no_argument, "Lemma 7 does not hold: it must have exactly one"),
            spoil(trap, "/lemmas/7", nothing_sealed, "Lemma 7 does not hold: the cat can walk"),
            spoil(trap, "/lemmas", json!([]), "it has no lemmas"),
            spoil(trap, "/winner", json!("unknown"), "proves nothing"),
            spoil(trap, "/proved", json!(false), "proves nothing"),
            spoil(trap, "", problem, "the server refused: Too large."),
            spoil(shut_in, "/position/to_move", json!("catcher"), "The claim does not hold"),
            spoil(escape, "/lemmas/0/threats/1", first_threat.clone(), "stops every threat"),
            spoil(escape, "/lemmas/0/threats", json!([]), "no threats"),
            spoil(escape, "/lemmas/0/threats/0/then", json!(0), "does not come before it"),
            spoil(escape, "/position/cat/col", json!(2), "its cat must stand on (3, 2)"),
            spoil(escape_with_move, "/position/walls", json!([needed_cell]), "to be open"),
            spoil(escape_with_move, "/move", json!({"row": 0, "col": 0}), "The claim does not hold"),
        ]
    }
}

#[test]
fn the_check_command_takes_proofs_and_names_what_fails() {
    let check = |text: &str| pipe(nimcat().arg("check"), text.as_bytes());
    let proofs = SampleProofs::fetch();
    for proof in proofs.all() {
        let as_saved_on_windows = format!("{BYTE_ORDER_MARK}{proof:#}").replace('\n', "\r\n");
        let (code, out, errors) = check(&as_saved_on_windows);
        assert_eq!(code, Some(0), "{errors}");
        let winner = proof["winner"].as_str().unwrap();
        assert!(out.starts_with(&format!("The {winner} wins")), "{out}");
    }

    let mut spoiled = proofs.spoiled();
    spoiled.push(Spoiled { text: proofs.trap.to_string()[..999].to_owned(), message: "not JSON" });
    spoiled.push(Spoiled { text: String::new(), message: "is empty" });
    for Spoiled { text, message } in spoiled {
        let (code, out, errors) = check(&text);
        assert_eq!(code, Some(1), "{message}: {errors}");
        assert_eq!(out, "", "{message}");
        assert!(errors.contains(message), "{message}: {errors}");
    }
}

#[test]
fn the_check_command_names_a_file_that_it_cannot_read() {
    let (_, _, errors) = pipe(nimcat().args(["check", "no-such-proof.json"]), b"");
    assert!(errors.contains("cannot read no-such-proof.json"), "{errors}");
}

#[test]
fn the_python_checker_agrees() {
    if !has_python() {
        return;
    }
    let check = |text: &str| pipe(Command::new("python3").arg(PYTHON_CHECKER), text.as_bytes());
    let proofs = SampleProofs::fetch();
    for proof in proofs.all() {
        let (_, out, errors) = check(&format!("{BYTE_ORDER_MARK}{proof:#}"));
        let winner = proof["winner"].as_str().unwrap();
        assert_eq!(out, format!("The {winner} wins.\n"), "{errors}");
    }

    for Spoiled { text, message } in proofs.spoiled() {
        let (code, _, errors) = check(&text);
        assert_eq!(code, Some(1), "{message}: {errors}");
        assert!(errors.starts_with("Refused"), "{message}: {errors}");
    }
}

/// Whether a text has a form that the server could write. `nimcat check` also reads some other forms, such as a number
/// in a string, which the Python checker may refuse.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Usual,
    Unusual,
}

/// The *mutants* of `value`: copies that differ from it in one place.
fn mutants(value: &Value) -> Vec<(Value, Form)> {
    let odd_values = json!([
        null, true, false, -1, 0, 99, 4_294_967_296_u64, 1.5, "", "2", "CAT", [], {}, [[]], {"row": 1, "col": 1}
    ]);
    let mut found = Vec::new();
    for odd_value in odd_values.as_array().unwrap() {
        found.push((odd_value.clone(), Form::Unusual));
    }

    match value {
        Value::Number(number) => {
            let number = number.as_i64().unwrap();
            for change in [-2, -1, 1, 2] {
                found.push((json!(number + change), Form::Usual));
            }
            found.push((json!(number.to_string()), Form::Unusual));
            found.push((json!(number as f64), Form::Unusual));
        }
        Value::String(_) => {
            for name in ["cat", "catcher", "unknown"] {
                found.push((json!(name), Form::Usual));
            }
        }
        Value::Array(items) => found.extend(array_mutants(items)),
        Value::Object(fields) => found.extend(object_mutants(fields)),
        Value::Null | Value::Bool(_) => {}
    }
    found
}

/// The array with each item in turn dropped, doubled or mutated.
fn array_mutants(items: &[Value]) -> Vec<(Value, Form)> {
    let mut found = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let replaced_by = |others: &[Value]| json!([&items[..index], others, &items[index + 1..]].concat());
        found.push((replaced_by(&[]), Form::Usual));
        found.push((replaced_by(&[item.clone(), item.clone()]), Form::Usual));
        for (mutant, form) in mutants(item) {
            found.push((replaced_by(&[mutant]), form));
        }
    }
    found
}

/// The object with a field added, and with each field in turn dropped or mutated.
fn object_mutants(fields: &Map<String, Value>) -> Vec<(Value, Form)> {
    let with_field = |name: &str, value: Value| {
        let mut changed = fields.clone();
        changed.insert(name.to_owned(), value);
        Value::Object(changed)
    };

    let mut found = Vec::new();
    for name in ["other", "version", "threats", "answers", "sealed", "moves"] {
        found.push((with_field(name, json!([])), Form::Unusual));
    }
    for (name, value) in fields {
        let mut without_field = fields.clone();
        without_field.remove(name);
        found.push((Value::Object(without_field), Form::Unusual));
        for (mutant, form) in mutants(value) {
            found.push((with_field(name, mutant), form));
        }
    }
    found
}

/// The texts to give to both checkers: the mutants of some very small proofs, and a few texts that are broken as JSON.
fn mutant_texts() -> Vec<(String, Form)> {
    const WALLED_IN: &str = ".## #C# .##";
    const ONE_EXIT: &str = ".## #C. .##";
    const TRAP: &str = "..#.. .#.#. .#C#. .##.. .....";
    const ESCAPE: &str = "..... ..... .#C#. .##.. .....";

    let server = Server::start(&[]);
    let proof =
        |board: &str, to_move: &str| ask_for_proof(&server, json!({"board": board, "to_move": to_move}));
    let mut proofs = vec![proof("C.. ... ...", "cat")];
    for board in [TRAP, ESCAPE, WALLED_IN, ONE_EXIT] {
        proofs.push(proof(board, "cat"));
        proofs.push(proof(board, "catcher"));
    }

    let mut sealed = proof(WALLED_IN, "cat");
    sealed["lemmas"] = json!([{"cat": {"row": 1, "col": 1}, "sealed": sealed["position"]["walls"]}]);
    proofs.push(sealed);

    // This falsely claims that a walled-in cat wins. Its mutants are many more false claims.
    let mut false_claim = proof(WALLED_IN, "catcher");
    false_claim["winner"] = json!("cat");
    false_claim["move"] = json!(null);
    false_claim["lemmas"] = json!([]);
    proofs.push(false_claim);

    let mut texts = Vec::new();
    for (mutant, form) in proofs.iter().flat_map(mutants) {
        texts.push((mutant.to_string(), form));
    }

    let valid = proof(TRAP, "cat").to_string();
    let repeated_field = valid.replace(r#""proved":true"#, r#""proved":false,"proved":true"#);
    let cut_short = valid[..99].to_owned();
    let deeply_nested = "[".repeat(100_000);
    for text in [repeated_field, cut_short, String::new(), deeply_nested] {
        texts.push((text, Form::Usual));
    }
    texts
}

/// A Python program that runs the checker on each line of its input, and prints what the checker says. Starting Python
/// anew for each line would take minutes.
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
        return;
    }
    let texts = mutant_texts();
    let input: String = texts.iter().map(|(text, _)| format!("{text}\n")).collect();
    let (code, out, errors) =
        pipe(Command::new("python3").args(["-c", CHECK_EACH_LINE, PYTHON_CHECKER]), input.as_bytes());
    assert_eq!(errors, "");
    assert_eq!(code, Some(0));
    assert_eq!(out.lines().count(), texts.len());

    let mut accepted = 0;
    for ((text, form), python_says) in texts.iter().zip(out.lines()) {
        let python_refuses = python_says.starts_with("Refused: ");
        match check_proof(text.as_bytes()) {
            Ok(_) if python_refuses => assert!(*form == Form::Unusual, "{python_says}: {text}"),
            Ok(proof) => {
                assert_eq!(python_says, format!("The {} wins.", proof.winner), "{text}");
                accepted += 1;
            }
            Err(error) => assert!(python_refuses, "{}: {text}", error.detail),
        }
    }
    let refused = texts.len() - accepted;
    assert!(accepted > 100, "only {accepted} mutants were accepted");
    assert!(refused > 1000, "only {refused} mutants were refused");
}
