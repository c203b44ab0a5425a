//! Every public item outside the three games, as used by a client with a game and a console of
//! its own. Each `const _` pins a signature.

use std::fmt;
use std::io;

use parlour::console::{
    Colour, Console, Hint, MoveReview, Picture, Plain, Question, Stop, View, computer_move,
};
use parlour::games::{self, Dice, Game, OptionError, Options, Setting};
use parlour::games::{mancala::Mancala, pebble::Pebble, pica_centro::PicaCentro};
#[expect(unused_imports, reason = "the lessons are modules with only text")]
use parlour::lessons::{mancala as _, pebble as _, pica_centro as _};

type Ask = Question<'static>;
type Point = [f32; 2];
type Choices = &'static [(&'static str, &'static str)];
type Shorthand = fn(&str) -> Option<Vec<String>>;

#[cfg(feature = "app")]
const _: fn(&[&dyn Game]) -> std::process::ExitCode = parlour::run;

const _: fn(u64, usize) -> Dice = Dice::new;
const _: fn(&mut Dice, usize) -> usize = Dice::below;
const _: fn(&'static str, &'static str) -> Setting = Setting::flag;
const _: fn(&'static str, Choices) -> Setting = Setting::choice;
const _: fn(&dyn Game, &[String]) -> Result<Options, OptionError> = Options::parse;
const _: fn(&Options) -> u64 = Options::seed;
const _: fn(&Options, &str) -> bool = Options::has;
const _: for<'a> fn(&'a Options, &str) -> Option<&'a str> = Options::value;

const _: fn(io::Empty, io::Sink) -> Plain<io::Empty, io::Sink> = Plain::new;
const _: fn(String) -> Ask = Question::new;
const _: fn(&Ask) -> &str = Question::text;
const _: fn(&Ask) -> &[String] = Question::answers;
const _: fn(&Ask) -> Option<Hint> = Question::hint;
const _: fn(&Ask) -> Option<String> = Question::analysis;
const _: fn(Ask, Vec<char>) -> Ask = Question::offering;
const _: fn(Ask) -> Ask = Question::on_next_line;
const _: fn(Ask) -> Ask = Question::any_key;
const _: fn(Ask) -> Ask = Question::secret;
const _: fn(Ask) -> Ask = Question::continuing_turn;
const _: fn(Ask, Shorthand) -> Ask = Question::with_shorthand;
const _: fn(Ask, fn() -> Hint) -> Ask = Question::with_hint;
const _: fn(Ask, fn() -> String) -> Ask = Question::with_analysis;
const _: fn(String) -> Hint = Hint::new;
const _: fn(&Hint) -> &str = Hint::text;
const _: fn(Hint, View) -> Hint = Hint::with_view;
const _: fn(String, String) -> MoveReview = MoveReview::new;
const _: fn(MoveReview, u32) -> MoveReview = MoveReview::mistake;
const _: fn(&MoveReview) -> &str = MoveReview::played;
const _: fn(&MoveReview) -> &str = MoveReview::comment;
const _: fn(&MoveReview) -> u32 = MoveReview::severity;
const _: fn(&mut Plain<io::Empty, io::Sink>, &dyn Fn() -> MoveReview) = Console::offer_review;
const _: fn(String) -> View = View::new;
const _: fn(View, Picture) -> View = View::with_picture;
const _: fn(&View) -> &str = View::text;
const _: fn(String, [u16; 2], [u8; 3]) -> Picture = Picture::new;
const _: fn(&mut Picture, Point, Point, f32, Colour) = Picture::rectangle;
const _: fn(&mut Picture, Point, f32, Colour) = Picture::circle;
const _: fn(&mut Picture, Point, &str, f32, Colour) = Picture::text;
const _: fn(&mut Picture, Point, Point, &str) = Picture::button;

/// A move with no more traits than `computer_move` asks for.
#[derive(Clone, PartialEq)]
struct Take(u8);

impl fmt::Display for Take {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "take {}", self.0)
    }
}

/// A game with only the required methods. It borrows, so it is not `'static`.
struct Bare<'a>(&'a str);

impl Game for Bare<'_> {
    fn name(&self) -> &str {
        self.0
    }
    fn summary(&self) -> &str {
        "One turn."
    }
    fn rules(&self) -> &str {
        "Take some."
    }
    fn play(&self, _: &Options, console: &mut dyn Console) -> Result<(), Stop> {
        // The closures borrow this, and are neither `Send` nor `Sync`.
        let best = std::rc::Rc::new(2);
        let view = View::new("|||").with_picture(Picture::new("STICKS", [9, 9], [0, 0, 0]));
        console.show(&view)?;
        let question = Question::new("Take? ")
            .offering(1..=2)
            .with_hint(|| Hint::new("Two.").with_view(view.clone()))
            .with_analysis(|| format!("{best} wins."));
        let answer = console.ask(&question)?;
        console.refuse(&answer)?;
        let reply = computer_move::<Take>(console, &[Take(1), Take(2)], || Take(*best))?;
        console.explain("It wins.");
        console.say(&reply.to_string())?;
        console.clear()
    }
}

/// A game with every method.
struct Full;

const SETTINGS: &[Setting] = &[
    Setting::flag("misere", "the last stick loses"),
    Setting::choice("size", &[("small", "7 sticks"), ("large", "21 sticks")]),
];

impl Game for Full {
    fn name(&self) -> &str {
        "full"
    }
    fn summary(&self) -> &str {
        "No turns."
    }
    fn rules(&self) -> &str {
        "Leave."
    }
    fn settings(&self) -> &[Setting] {
        SETTINGS
    }
    fn colours(&self) -> &[(&str, Colour)] {
        &[("stick", [1, 2, 3])]
    }
    fn play(&self, _: &Options, _: &mut dyn Console) -> Result<(), Stop> {
        Err(Stop::Interrupted)
    }
}

/// A console with only the required methods.
struct Listener<'a>(&'a mut Vec<String>);

impl Console for Listener<'_> {
    fn say(&mut self, text: &str) -> Result<(), Stop> {
        self.0.push(text.to_owned());
        Ok(())
    }
    fn ask(&mut self, question: &Question) -> Result<String, Stop> {
        Ok(question.answers()[0].clone())
    }
}

/// A console with every method.
struct Diary(Vec<String>);

impl Console for Diary {
    fn say(&mut self, text: &str) -> Result<(), Stop> {
        self.0.push(text.to_owned());
        Ok(())
    }
    fn ask(&mut self, question: &Question) -> Result<String, Stop> {
        self.say(question.text())?;
        self.say(question.hint().unwrap().text())?;
        self.say(&question.analysis().unwrap())?;
        Ok("nine".to_owned())
    }
    fn clear(&mut self) -> Result<(), Stop> {
        self.say("cleared")
    }
    fn show(&mut self, view: &View) -> Result<(), Stop> {
        self.say(view.text())
    }
    fn refuse(&mut self, reason: &str) -> Result<(), Stop> {
        self.say(reason)
    }
    fn explain(&mut self, reasons: &str) {
        self.0.push(reasons.to_owned());
    }
    fn choose(&mut self, moves: &[String], think: &dyn Fn() -> usize) -> Result<usize, Stop> {
        self.say(&moves[think()])?;
        Ok(0)
    }
}

#[test]
fn a_client_needs_only_the_required_methods() {
    let name = String::from("bare");
    let game: &dyn Game = &Bare(&name);
    let mut said = Vec::new();
    game.play(&Options::default(), &mut Listener(&mut said))
        .unwrap();
    assert_eq!(said, ["take 2".to_owned(), "\n".repeat(99)]);
    assert!(game.settings().is_empty() && game.colours().is_empty());
}

#[test]
fn a_console_can_take_every_extra() {
    let mut diary = Diary(Vec::new());
    Bare("bare").play(&Options::default(), &mut diary).unwrap();
    let expected = "|||/Take? /Two./2 wins./nine/take 2/It wins./take 1/cleared";
    assert_eq!(diary.0.join("/"), expected);
}

#[test]
fn a_game_can_have_options() {
    let options = Options::parse(&Full, &["--misere", "--size", "large", "--seed", "7"]).unwrap();
    let chosen = (options.has("misere"), options.value("size"), options.seed());
    assert_eq!(chosen, (true, Some("large"), 7));
    assert!(Options::parse(&Full, &["--board"]).is_err());
    assert_eq!(SETTINGS[1].to_string(), "--size small|large");
}

#[test]
fn a_client_can_tell_why_a_dialogue_stopped() {
    let stop = |game: &dyn Game, mut paper: &mut [u8]| {
        let stop = game.play(
            &Options::default(),
            &mut Plain::new(io::empty(), &mut paper),
        );
        stop.unwrap_err()
    };
    assert!(matches!(stop(&Pebble, &mut [0; 999]), Stop::EndOfInput));
    assert!(matches!(stop(&Full, &mut []), Stop::Interrupted));
    let Stop::Io(error) = stop(&Pebble, &mut []) else {
        panic!("there was no room to print");
    };
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
}

#[test]
fn the_released_games_come_first() {
    const ALL: &[&dyn Game] = games::ALL;
    let names: Vec<&str> = ALL.iter().map(|game| game.name()).collect();
    assert_eq!(names[..3], ["mancala", "pebble", "pica-centro"]);
    assert_eq!(
        names[..3],
        [Mancala.name(), Pebble.name(), PicaCentro.name()]
    );
}
