//! Everyday output, changed in ways that are only wording and in ways that are wrong.

use pretty_assertions::assert_eq;
use serde_json::Value;

use super::{Layout, check};

const BOTH: &[Layout] = &[Layout::Page, Layout::Pairs];
const PAGE: &[Layout] = &[Layout::Page];

#[test]
fn every_row_of_the_data_holds_for_pages_and_for_pairs() {
    let rows = include_str!("../../data/results-or-wording.json");
    for row in serde_json::from_str::<Vec<Value>>(rows).unwrap() {
        let [expected, printed] = ["expected", "printed"]
            .map(|side| serde_json::from_value::<Vec<String>>(row[side].clone()).unwrap());
        for layout in BOTH {
            let checked = check(*layout, &expected, &printed);
            let is_right = row["results"] == "right";
            assert_eq!(
                checked.mark("results") == 80.0,
                is_right,
                "{layout:?} {row}"
            );
            assert!(!is_right || checked.mark("wording") < 20.0, "{row}");
        }
    }
}

/// Tries changes on a suite. A change is `OLD => NEW`, made everywhere, or several joined by ` && `.
///
/// A change of `wording` must pass every case, and cost some wording. One that is `wrong` must fail
/// exactly the cases that it changes.
#[track_caller]
fn holds(layouts: &[Layout], suite: &[&str], wording: &[&str], wrong: &[&str]) {
    let expected: Vec<String> = suite.iter().map(|case| case.to_string()).collect();
    let mut faults = Vec::new();
    let changes = wording.iter().map(|change| (change, true));
    for (change, is_wording) in changes.chain(wrong.iter().map(|change| (change, false))) {
        let apply = |case: &String| {
            let steps = change
                .split(" && ")
                .map(|step| step.split_once(" => ").unwrap());
            steps.fold(case.clone(), |text, (old, new)| text.replace(old, new))
        };
        let printed: Vec<String> = expected.iter().map(apply).collect();
        assert_ne!(printed, expected, "{change:?} changes nothing");
        let both = expected.iter().zip(&printed);
        let passes: Vec<bool> = both.map(|(old, new)| is_wording || old == new).collect();
        for layout in layouts {
            let checked = check(*layout, &expected, &printed);
            let (got, mark) = (checked.passes(), checked.mark("wording"));
            if got != passes || (is_wording && mark == 20.0) {
                faults.push(format!("{layout:?} {change:?}: {got:?}, wording {mark}"));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn money() {
    holds(
        BOTH,
        &[
            "Amount: <<1200>>\nFinal balance: $1,200.00",
            "Amount: <<-5>>\nFinal balance: -$5.00",
            "Amount: <<0>>\nFinal balance: $0.00",
        ],
        &[
            "-$ => $-",
            "$ => $ ",
            "$0.00 => -$0.00",
            "Final balance: => Your balance is",
            "Final balance: => Balance =",
            "Final balance: => Balance -",
            "Final balance: => Balance ->",
            "Final balance: => Balance after 1 step:",
            "$ =>  && .00 =>  dollars",
            ".00 => .00 .",
            ": $1 => : +$1",
            "Amount: => How much (0-9999)?",
            "Amount: => Bank 2000\n=========\nAmount:",
            "Final => debug 17\nFinal",
            "Final => You entered: 17\nFinal",
        ],
        &[
            "-$ => $",
            "1,200 => 1,20",
            "1,200.00 => 1.200,00",
            ".00 => .01",
            ".00 => .00%",
            "$ => €",
            ".00 => .00\nFinal balance: $3",
            "Final balance: => You now have 3\nYou now have",
        ],
    );
}

#[test]
fn yes_and_no() {
    holds(
        BOTH,
        &[
            "Year: <<2000>>\nLeap year",
            "Year: <<1900>>\nNot a leap year",
        ],
        &[
            "Not a => It isn't a",
            "Not a => It isnt a",
            "Not a => IT ISN’T A",
            "Leap year => It's a LEAP YEAR!",
        ],
        &[
            "Leap year => Common year",
            "Not a => A",
            "Leap year => ",
            "Leap => Never a leap",
            "Leap => IT ISN’T A LEAP",
        ],
    );
    holds(
        BOTH,
        &[
            "Odd or even? <<4>>\n4 is even",
            "Odd or even? <<7>>\n7 is odd",
        ],
        &[
            "Odd or even? => Even or odd:",
            "Odd or => Even or odd\nOdd or",
            " is  => is",
            " is => :",
        ],
        &[
            "is even => is odd",
            "is even => is even odd",
            "is odd => is odd\n7 is even",
        ],
    );
    // Every case has both answers.
    holds(
        BOTH,
        &["<<1>>\nyes\nno", "<<2>>\nno\nyes"],
        &["yes => Yes.", "no => NO"],
        &["yes => no", "yes\nno => no\nyes", "yes => maybe"],
    );
}

#[test]
fn many_answers_in_each_case() {
    holds(
        BOTH,
        &[
            "<<5>>\n1\n2\nFizz\n4\nBuzz",
            "<<6>>\n1\n2\nFizz\n4\nBuzz\nFizz",
            "<<10>>\n1\n2\nFizz\n4\nBuzz\nFizz\n7\n8\nFizz\nBuzz",
        ],
        &["Fizz => fizz!", ">>\n => >>\nHere goes\n"],
        &[
            "2\nFizz => 2\n3",
            "\n1\n => \n",
            "\n1\n => \n0\n1\n",
            "4\nBuzz => 4\nFizz",
        ],
    );
    holds(
        BOTH,
        &[
            "Guess: <<9>>\nToo high\nGuess: <<1>>\nToo low\nGuess: <<5>>\nRight in 3",
            "Guess: <<1>>\nToo low\nGuess: <<2>>\nToo low\nGuess: <<8>>\nToo high\nGuess: <<7>>\nToo high\nGuess: <<5>>\nRight in 5",
        ],
        &[
            "Guess: => Your guess (1-10):",
            "Too => That is too",
            "Right in => Guesses:",
        ],
        &["high => low", "Too low\n => "],
    );
    holds(
        BOTH,
        &["N: <<1>>\nMin: 3\nMax: 9", "N: <<2>>\nMin: 1\nMax: 4"],
        &[
            "Min => Least",
            "Min: 3 => 3 is the min",
            "\nMax => , max",
            "Min: => Min of 5 numbers is",
        ],
        &["Min => M && Max => Min && M: => Max:", "Min: 3\n => "],
    );
    holds(
        BOTH,
        &["Limit: <<9>>\n101, 103, 107", "Limit: <<5>>\n101, 103"],
        &[",  => ,", ", => ", ",  => \n", "Limit: => Up to?"],
        &["101, 103 => 103, 101", "101 => 97, 101", ", 103 => "],
    );
    holds(
        BOTH,
        &["Limit: <<14>>\n7\n14", "Limit: <<21>>\n7\n14\n21"],
        &["Limit: => Up to (1-99)?"],
        &["\n7\n => \n", "Limit: => Up to? && \n7 => \n0\n7"],
    );
}

#[test]
fn prompts() {
    holds(
        BOTH,
        &[
            "Please enter 3 numbers > <<2 6 8>>\n6 is the median",
            "Please enter 3 numbers > <<3 1 4>>\n3 is the median",
        ],
        &[
            "Please enter 3 numbers > => Enter three numbers:",
            "enter 3 => enter 4",
            "Please enter 3 numbers >  => ",
            "numbers >  => numbers>",
            "6 is the median => The median of 2, 6 and 8 is 6",
        ],
        &[
            "3 is the median => ",
            "enter => entr && 3 is the median =>  && 6 is => 3 is",
            "6 is => 2 is the median\n6 is",
        ],
    );
    holds(
        BOTH,
        &[
            "Score 1: <<4>>\nScore 2: <<0>>\nMean: 4",
            "Score 1: <<4>>\nScore 2: <<6>>\nScore 3: <<0>>\nMean: 5",
        ],
        &[
            "Score 1 => Next && Score 2 => Next && Score 3 => Next",
            "Score => Mark",
        ],
        &["Mean: 5 => Mean: 3"],
    );
    holds(
        PAGE,
        &[
            "Guess: <<9>>\nToo high, guess again: <<5>>\nYes",
            "Guess: <<1>>\nToo low, guess again: <<5>>\nYes",
        ],
        &[", guess again: => !\nNext (1-9)?"],
        &["high => low"],
    );
    holds(
        PAGE,
        &[
            "1. Circle\n2. Square\nShape: <<1>>\nRadius (1-9): <<2>>\nArea: 12.57",
            "1. Circle\n2. Square\nShape: <<2>>\nSide: <<3>>\nArea: 9",
        ],
        &[
            ". C => ) C",
            "Side => Length of the square",
            "Radius (1-9) => r",
            "1. Circle\n2. Square\n => ",
        ],
        &["12.57 => 12.56"],
    );
}

#[test]
fn letters_and_symbols() {
    holds(
        BOTH,
        &[
            "Give limits for A, B, C > <<90>>\nStudent has an A grade",
            "Give limits for A, B, C > <<80>>\nStudent has an B grade",
            "Give limits for A, B, C > <<10>>\nStudent has failed the course",
        ],
        &[
            "an B => a B",
            "has failed the => failed this",
            "A, B, C => each grade",
            "failed => faild",
        ],
        &[
            "an A => an B",
            "an B => an B+",
            "an A grade => an A B grade",
            "failed => passed",
        ],
    );
    holds(
        BOTH,
        &[
            "Text > <<a>>\nCheck sum is .",
            "Text > <<b>>\nCheck sum is Q",
            "Text > <<c>>\nCheck sum is $",
        ],
        &["Check sum => Checksum", "is Q => is Q."],
        &["is . => is ,", "is $ => is ", "is Q => is R"],
    );
    holds(
        BOTH,
        &["<<1>>\n3 < 5", "<<2>>\n4 = 4", "<<3>>\n7 > 2"],
        &[" <  => <", "4 = 4 => 4=4."],
        &[
            "3 < => 3 <=",
            "4 = => 4 !=",
            "4 = => 4",
            "7 > => 7",
            "7 > => 7 >=",
        ],
    );
    holds(
        BOTH,
        &["<<1>>\n3 - 4 = -1", "<<2>>\n9 - 2 = 7"],
        &[" -  => -", " = => :"],
        &[" -  =>  + ", "-1 => 1", " = 7 =>  < 7"],
    );
}

#[test]
fn negative_numbers() {
    holds(
        BOTH,
        &["Change -5", "Change 7"],
        &["Change  => Change", "7 => +7", "-5 => −5"],
        &["-5 => 5", "7 => -7", " 7 => -7"],
    );
    holds(BOTH, &["y = n +5", "y = n -7"], &[], &["+5 => 5"]);
}

/// Were each label tried against all the earlier ones, this would take minutes.
#[test]
fn a_flood_of_labels_is_read_once() {
    let expected = ["Sum: 1", "Sum: 2"].map(String::from);
    let printed = ["a: ".repeat(20_000) + "Sum: 1", "Sum: 1".to_owned()];
    assert_eq!(
        check(Layout::Pairs, &expected, &printed).passes(),
        [true, false]
    );
}

#[test]
fn dates_times_and_addresses() {
    holds(
        BOTH,
        &[
            "Due: 2024-01-05 at 9:30, from 10.0.1.10",
            "Due: 2024-12-31 at 17:05, from 10.0.2.20",
        ],
        &["Due: => Date due is", " at  =>  ", "Due => ----------\nDue"],
        &[
            "01-05 => 05-01",
            "9:30 => 9:03",
            "9:30 => 9.30",
            "1.10 => 1.1",
        ],
    );
}

#[test]
fn words() {
    holds(
        BOTH,
        &[
            "Name: <<Maria>>\nHello, Maria! It's Tuesday.",
            "Name: <<Bo>>\nHello, Bo! It's Friday.",
        ],
        &[
            ", Maria! =>  , Maria !",
            ", Maria => Maria",
            "Hello, => Hi",
            "Tuesday => Tusday",
            "It's => Its",
        ],
        &[
            ", Maria => , Marie",
            ", Bo => , Bob",
            "Friday => Monday",
            "Friday => Friday Tuesday",
        ],
    );
    holds(
        BOTH,
        &["<<hello>>\nBackwards: olleh", "<<18>>\nRoman: XVIII"],
        &["Backwards => Bakwards"],
        &["olleh => olelh", "XVIII => XVII"],
    );
    holds(
        BOTH,
        &[
            "<<the apple fig melon>>\nLong: apple melon",
            "<<kiwi grape>>\nLong: grape",
        ],
        &["Long: => The long words are"],
        &[
            ": apple => : apple fig",
            ": apple => : the apple",
            ": apple melon => : melon apple",
        ],
    );
    holds(
        BOTH,
        &[
            "Number: <<7>>\n7 is prime",
            "Number: <<-1>>\nGive a positive number",
        ],
        &["7 is => The number 7 is a", "a positive => apositive"],
        &["positive => negative"],
    );
}

#[test]
fn pictures() {
    holds(
        BOTH,
        &[
            "Size: <<3>>\n  *\n ***\n*****",
            "Size: <<4>>\n   *\n  ***\n *****\n*******",
        ],
        &[
            "Size: => =======\nRows?",
            "\n*****\n => \n* * * * *\n && \n******* => \n* * * * * * *",
        ],
        &["\n * => \n*", "***** => ****", "***** => **\n***", "* => #"],
    );
    holds(
        BOTH,
        &["Size: <<2>>\n*\n**", "Size: <<3>>\n*\n**\n***"],
        &["Size: => Rows?"],
        &["\n*\n => \n", "\n** => \n*\n**"],
    );
    holds(
        BOTH,
        &[
            "Move: <<1>>\nX . .\n-----\n. . .\n-----\n. . O",
            "Move: <<2>>\n. X .\n-----\n. . .\n-----\nO . .",
        ],
        &["----- => =======", "-----\n => ", " . => .", "X => x"],
        &[
            "X => O",
            "\n. . .\n => \n. X .\n",
            "\n. . .\n => \n",
            ". . O => . O .",
            "X . . => X . . .",
        ],
    );
    holds(
        BOTH,
        &["<<1>>\nXO.\n.X.", "<<2>>\nOX.\n..O"],
        &["XO. => X O ."],
        &["XO. => X.O", "XO. => XOX", ".X. => .X", "..O => .O."],
    );
    holds(
        BOTH,
        &["<<1>>\nAnn: ====\nBo: ==", "<<2>>\nAnn: =\nBo: ==="],
        &["Ann: => Ann :"],
        &["==== => ===", "Ann: =\n => Ann:\n"],
    );
}

#[test]
fn tables() {
    holds(
        BOTH,
        &[
            "<<pen ink cap>>\nItem   Qty  Price\n-----------------\npen      2   1.50\nink     10  12.00\nTotal       13.50",
            "<<pad cap>>\nItem   Qty  Price\n-----------------\npad      1   4.25\nTotal        4.25",
        ],
        &[
            "Qty => Quantity",
            "   => \t",
            "----------------- => =====",
            "Total => Sum:",
            "1.50 => 1.5",
        ],
        &[
            "pen => pin",
            "2   1.50 => 1.50   2",
            "pad      1   4.25\n => ",
            "Total => cap 1 0.00\nTotal",
        ],
    );
}

#[test]
fn what_every_case_shows_may_be_left_out_but_not_changed() {
    holds(
        BOTH,
        &[
            "Price: <<5>>\nTotal: 5.40\nTax rate: 8%",
            "Price: <<10>>\nTotal: 10.80\nTax rate: 8%",
        ],
        &["\nTax rate: 8% => ", "rate: 8 => rate = 8.0"],
        &["8% => 9%"],
    );
    holds(
        BOTH,
        &["N: <<1>>\nDone", "N: <<2>>\nFound 2\nDone"],
        &["Done => Over"],
        &["<<1>>\n => <<1>>\nFound 0\n", "Found 2\n => "],
    );
}

#[test]
fn one_case() {
    holds(
        BOTH,
        &["Amount: <<7>>\nFinal balance: $100.00\nAccount is overdrawn"],
        &[
            "Final balance => Left",
            "$100.00 => 100",
            "Amount: => Sum (1-9)?",
            "overdrawn => overdrwn!",
        ],
        &[
            "$100 => -$100",
            "overdrawn => fine",
            "is over => is not over",
            "100.00 => 10.00",
        ],
    );
    holds(
        BOTH,
        &["X . .\n. O ."],
        &["X . . => X.."],
        &["X . . => . X .", "\n. O . => "],
    );
}

#[test]
fn wildcards() {
    holds(
        PAGE,
        &[
            "N: <<1>>\nRun on <ANY>\n<ANY>5<ANY>\nSum: 7",
            "N: <<2>>\nRun on <ANY>\n<ANY>6<ANY>\nSum: 8",
        ],
        &["on <ANY> => at 9:30 && <ANY> =>  or 3 "],
        &[
            "<ANY>\nSum: => \nSum: 1\nSum:",
            "<ANY>5<ANY> => -$5 && <ANY>6<ANY> => 16",
        ],
    );
}
