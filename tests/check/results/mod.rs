//! What counts as a result, on pages and in pairs, for programs that print a given text.

mod numbers;
mod properties;
mod rows;

use crate::lab::{Checked, Lab, case};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Page,
    Pairs,
}

/// The outputs of a dialogue, and the answers between them.
fn turns(dialogue: &str) -> (Vec<String>, Vec<String>) {
    let dialogue = format!("{dialogue}\n");
    let mut parts = dialogue.split("<<");
    let mut outputs = vec![parts.next().unwrap().to_owned()];
    let mut answers = Vec::new();
    for part in parts {
        let (answer, output) = part.split_once(">>\n").unwrap();
        answers.push(answer.to_owned());
        outputs.push(output.to_owned());
    }
    (outputs, answers)
}

/// Marks a program that has the `printed` dialogues against a suite of the `expected` ones.
fn check(layout: Layout, expected: &[String], printed: &[String]) -> Checked {
    let mut lab = Lab::new();
    for (index, dialogue) in expected.iter().enumerate() {
        let (outputs, answers) = turns(dialogue);
        let name = format!("tests/{index}");
        lab = match layout {
            Layout::Page => {
                let page = case(&name, &format!("args={index}"), dialogue);
                lab.with(&format!("{name}.md"), page)
            }
            Layout::Pairs => lab
                .with(
                    &format!("{name}.in"),
                    format!("{index}\n{}\n", answers.join("\n")),
                )
                .with(&format!("{name}.out"), outputs.concat()),
        };
    }
    let mut script = "n=$1; [ \"$n\" ] || read n; case $n in\n".to_owned();
    for (index, dialogue) in printed.iter().enumerate() {
        let print = |text: &String| format!("printf %s {}", shlex::try_quote(text).unwrap());
        let prints: Vec<String> = turns(dialogue).0.iter().map(print).collect();
        script += &format!("{index}) {};;\n", prints.join("; read answer; "));
    }
    let lab = lab.with("main.sh", script + "esac");
    Checked::from(lab.parlour("check tests main.sh --wording-weight 20 --format json"))
}

impl Checked {
    /// Whether each case passed. Any that did not must have failed on its output alone.
    fn passes(&self) -> Vec<bool> {
        let passed = |case: &serde_json::Value| match case["verdict"].as_str().unwrap() {
            "pass" => true,
            "wrong-output" => false,
            _ => panic!("{case}"),
        };
        self.json["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(passed)
            .collect()
    }

    fn mark(&self, name: &str) -> f64 {
        self.json["marks"][name]["score"].as_f64().unwrap()
    }
}
