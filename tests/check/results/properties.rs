//! Generated suites of numbers, money, words and pictures. The generator knows which parts are
//! results, so no expected verdict comes from the marker.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{Layout, check};

const PROMPTS: [&str; 5] = [
    "Enter a value: ",
    "Please give 2 numbers > ",
    "Which one? ",
    "Your choice (1-99): ",
    "Input:\n",
];
const LABELS: [&str; 4] = ["Total cost", "Average", "Final answer", "Outcome"];
const WORDS: [&str; 8] = [
    "valid", "invalid", "odd", "even", "Ann", "Bo", "Tuesday", "Thursday",
];

/// One result.
#[derive(Clone, Debug, PartialEq)]
enum Shown {
    Number(i32),
    Cents(i32),
    Word(usize),
    Comparison(i32, char, i32),
    /// Two rows of three cells.
    Board(Vec<char>),
    Bar(usize),
}

impl Shown {
    fn text(&self) -> String {
        match self {
            Shown::Number(number) => number.to_string(),
            Shown::Cents(cents) => {
                let (sign, size) = (if *cents < 0 { "-" } else { "" }, cents.abs());
                let dollars = match size / 100 {
                    dollars @ ..1000 => dollars.to_string(),
                    dollars => format!("{},{:03}", dollars / 1000, dollars % 1000),
                };
                format!("{sign}${dollars}.{:02}", size % 100)
            }
            Shown::Word(index) => WORDS[*index].to_owned(),
            Shown::Comparison(left, sign, right) => format!("{left} {sign} {right}"),
            Shown::Board(cells) => {
                let row = |row: &[char]| format!("\n{} {} {}", row[0], row[1], row[2]);
                cells.chunks(3).map(row).collect()
            }
            Shown::Bar(length) => "*".repeat(*length),
        }
    }

    /// The same, with one number, sign, symbol or word changed.
    fn changed(&self, choice: Index) -> Shown {
        let other = |number: i32| match choice.index(3) {
            0 if number != 0 => -number,
            1 if number != 0 => number * 10,
            _ => number + 1,
        };
        let next = |all: &str, own: char| {
            let others: Vec<char> = all.chars().filter(|mark| *mark != own).collect();
            *choice.get(&others)
        };
        match self.clone() {
            Shown::Number(number) => Shown::Number(other(number)),
            Shown::Cents(cents) => Shown::Cents(other(cents)),
            Shown::Word(index) => Shown::Word((index + 1 + choice.index(7)) % WORDS.len()),
            Shown::Comparison(left, sign, right) => {
                Shown::Comparison(left, next("<>=", sign), right)
            }
            Shown::Board(mut cells) => {
                let cell = choice.get_mut(&mut cells);
                *cell = next("XO.", *cell);
                Shown::Board(cells)
            }
            Shown::Bar(length) => Shown::Bar(length + 1),
        }
    }
}

/// One line's result in each of some cases. No two are the same, so each tells its case apart.
fn column(cases: usize) -> impl Strategy<Value = Vec<Shown>> {
    let many = move |one: BoxedStrategy<Shown>| prop::collection::vec(one, cases);
    let comparison = (0..20, select(&['<', '>', '='][..]), 0..20);
    let board = prop::collection::vec(select(&['X', 'O', '.'][..]), 6);
    let any = prop_oneof![
        many((-500..5000).prop_map(Shown::Number).boxed()),
        many((-300_000..300_000).prop_map(Shown::Cents).boxed()),
        many((0..WORDS.len()).prop_map(Shown::Word).boxed()),
        many(
            comparison
                .prop_map(|(a, sign, b)| Shown::Comparison(a, sign, b))
                .boxed()
        ),
        many(board.prop_map(Shown::Board).boxed()),
        many((1..9_usize).prop_map(Shown::Bar).boxed()),
    ];
    any.prop_filter("two cases are alike", |all| {
        (0..all.len()).all(|index| !all[..index].contains(&all[index]))
    })
}

/// The words around the results.
#[derive(Clone, Debug)]
struct Style {
    prompt: String,
    labels: Vec<String>,
    /// Between a label and its result, and after a result that is not a picture.
    marks: [&'static str; 2],
    is_capitals: bool,
}

impl Style {
    fn of(prompt: &str) -> Self {
        Style {
            prompt: prompt.to_owned(),
            labels: LABELS.map(str::to_owned).to_vec(),
            marks: [": ", ""],
            is_capitals: false,
        }
    }

    fn dialogues(&self, columns: &[Vec<Shown>]) -> Vec<String> {
        let dialogue = |case: usize| {
            let mut text = format!("{}<<{case}>>\n", self.prompt);
            for (label, column) in self.labels.iter().zip(columns) {
                let is_picture = matches!(column[case], Shown::Board(_) | Shown::Bar(_));
                let end = if is_picture { "" } else { self.marks[1] };
                text += &format!("{label}{}{}{end}\n", self.marks[0], column[case].text());
            }
            text += "Goodbye";
            if self.is_capitals {
                text.to_uppercase()
            } else {
                text
            }
        };
        (0..columns[0].len()).map(dialogue).collect()
    }
}

fn suites() -> impl Strategy<Value = (Layout, &'static str, Vec<Vec<Shown>>)> {
    let columns = (2..5_usize).prop_flat_map(|cases| prop::collection::vec(column(cases), 1..5));
    (
        select(&[Layout::Page, Layout::Pairs][..]),
        select(&PROMPTS[..]),
        columns,
    )
}

/// A label with one letter dropped, doubled, changed, or swapped with the next.
fn slipped(label: &str, place: Index, how: usize) -> String {
    let mut letters: Vec<char> = label.chars().collect();
    let at = place.index(letters.len() - 1);
    match how {
        0 => _ = letters.remove(at),
        1 => letters.insert(at, letters[at]),
        2 => letters[at] = 'q',
        _ => letters.swap(at, at + 1),
    }
    letters.into_iter().collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn one_changed_result_always_fails_its_case(
        (layout, prompt, columns) in suites(),
        changes in prop::collection::vec(any::<[Index; 2]>(), 4),
    ) {
        // The last case is left right, and each other has a change of its own.
        let (mut changed, cases) = (columns.clone(), columns[0].len());
        for (case, [column, choice]) in changes.iter().enumerate().take(cases - 1) {
            let shown = &mut column.get_mut(&mut changed)[case];
            *shown = shown.changed(*choice);
        }
        let [expected, printed] = [columns, changed].map(|all| Style::of(prompt).dialogues(&all));
        let passes: Vec<bool> = (1..=cases).map(|case| case == cases).collect();
        let got = check(layout, &expected, &printed).passes();
        prop_assert_eq!(got, passes, "{:?} for {:?}", printed, expected);
    }

    #[test]
    fn other_wording_never_fails_a_case(
        (layout, prompt, columns) in suites(),
        own_prompt in select(&PROMPTS[..]),
        slips in prop::collection::vec(prop::option::of((any::<Index>(), 0..4_usize)), 4),
        between in select(&[": ", ":", " : ", ":    ", " ", ", "][..]),
        end in select(&["", ".", "!", " ."][..]),
        is_capitals: bool,
    ) {
        let label = |(label, slip): (&&str, &Option<(Index, usize)>)| {
            slip.map_or(label.to_string(), |(place, how)| slipped(label, place, how))
        };
        let own = Style {
            prompt: own_prompt.to_owned(),
            labels: LABELS.iter().zip(&slips).map(label).collect(),
            marks: [between, end],
            is_capitals,
        };
        let (expected, printed) = (Style::of(prompt).dialogues(&columns), own.dialogues(&columns));
        let checked = check(layout, &expected, &printed);
        prop_assert_eq!(checked.mark("results"), 80.0, "{:?} for {:?}", printed, expected);
    }
}
