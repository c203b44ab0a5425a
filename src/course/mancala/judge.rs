//! Following a Mancala program's games, and judging each move from its own previous board.

use super::faults::*;
use super::model::{FaultyGame, PLAYERS};
use super::picture::{picture, why_command};
use super::reading::{self, Boards, Reply};
use super::steps::*;
use super::window::Window;
use super::{endings, scripts};
use crate::course::marking::{Check, Fault, Findings, Reading, Run, Script, words};
use crate::games::mancala::rules::{self, Board, CHIPS_TO_WIN, HOLES, Place, Player};
use crate::grade::compare::quoting::quote;
use crate::grade::report::marksheet::Verdict;

const HOLE: &str = "a hole";

pub(super) struct Games<'run> {
    runs: &'run [Run],
    replies: Vec<Vec<Reply>>,
    window: Window,
    /// The boards that the program plays by.
    boards: Boards,
    source: Source,
    ends_any_game: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Shown,
    /// Known faults, or none, predict how every game ends.
    Endings,
    Nowhere,
}

impl<'run> Games<'run> {
    pub(super) fn read(runs: &'run [Run]) -> Self {
        let mut window = Window::watch(runs);
        let replies = reading::replies(runs, &window.captions);
        let ends_any_game = replies
            .iter()
            .any(|game| game.iter().skip(2).any(|reply| reply.ends));
        // A picture that never changes is not of the game, if games are won behind it.
        let is_live = |boards: &Boards| {
            let mut all = boards.iter().flatten().flatten();
            all.next()
                .is_some_and(|first| !ends_any_game || all.any(|board| board != first))
        };
        window.is_stuck =
            window.boards.iter().flatten().any(Option::is_some) && !is_live(&window.boards);
        let (boards, source) = match endings::infer(&replies) {
            Some(inferred) if window.keeps_up_with(&inferred) => {
                let either = |(own, inferred): (&Vec<Option<Board>>, Vec<Option<Board>>)| {
                    own.iter()
                        .zip(inferred)
                        .map(|(own, inferred)| own.or(inferred))
                        .collect()
                };
                (
                    window.boards.iter().zip(inferred).map(either).collect(),
                    Source::Shown,
                )
            }
            Some(inferred) => (inferred, Source::Endings),
            None if is_live(&window.boards) => (window.boards.clone(), Source::Shown),
            None => match Some(reading::printed_boards(runs)).filter(is_live) {
                Some(printed) => (printed, Source::Shown),
                None => (
                    runs.iter()
                        .map(|run| vec![None; run.exchanges.len()])
                        .collect(),
                    Source::Nowhere,
                ),
            },
        };
        Games {
            runs,
            replies,
            window,
            boards,
            source,
            ends_any_game,
        }
    }
}

impl Reading for Games<'_> {
    fn judge(&self, faults: &[Fault], findings: &mut Findings) {
        let mut unseen_endings = Vec::new();
        for game in 0..self.runs.len() {
            let (model, unseen_endings) = (FaultyGame::new(faults), &mut unseen_endings);
            Game {
                all: self,
                findings,
                game,
                at: 0,
                model,
                moves: 0,
                unseen_endings,
            }
            .follow();
        }
        // Without the last board, a game that ends wrongly may only have been sown wrongly.
        if !findings.has_failed(&SOWINGS) {
            for (game, at) in unseen_endings {
                findings.go_to(game, at);
                ends_early(NOT_EARLY, findings);
            }
        }
        if faults.is_empty() {
            self.window.judge(self.runs, &self.replies, findings);
        }
    }

    fn more_games(&self, faults: &[Fault], seed: u64) -> Vec<Script> {
        let mut faults = faults.to_vec();
        faults.retain(|fault| SOWING_FAULTS.contains(fault) || *fault == EXTRA_TURN);
        match faults.is_empty() {
            true => Vec::new(),
            false => scripts::wins(&faults, seed),
        }
    }

    fn note(&self) -> Option<&'static str> {
        let was_played = self.replies.iter().any(|game| game.len() > 1);
        (was_played && self.source != Source::Shown).then_some(
            "No board could be followed, so the rules were judged by how each game ends.",
        )
    }
}

/// One game as the program plays it. A method returns `None` when it can be followed no further.
struct Game<'a, 'found> {
    all: &'a Games<'a>,
    findings: &'a mut Findings<'found>,
    game: usize,
    at: usize,
    model: FaultyGame<'a>,
    moves: usize,
    /// Where games ended that should not have, with no new board to judge them by.
    unseen_endings: &'a mut Vec<(usize, usize)>,
}

impl<'a> Game<'a, '_> {
    fn reply(&self) -> &'a Reply {
        &self.all.replies[self.game][self.at]
    }

    fn board(&self) -> Option<Board> {
        self.all.boards[self.game][self.at]
    }

    fn is_blind(&self) -> bool {
        self.all.boards[self.game].iter().all(Option::is_none)
    }

    fn turn_check(&self) -> Check {
        if self.moves == 0 { FIRST } else { TURNS }
    }

    fn follow(&mut self) -> Option<()> {
        self.findings.go_to(self.game, 0);
        if let Some(own) = self.board() {
            let right = std::mem::replace(&mut self.model.board, own);
            self.findings.test(START, own == right, || {
                format!(
                    "The opening board is wrong.\n{}",
                    picture(None, &right, Some(&own))
                )
            });
        }
        (!self.is_foreign_crash(FIRST) && self.findings.asks(FIRST, HOLE)).then_some(())?;
        self.judge_turn()?;
        for at in 1..self.all.replies[self.game].len() {
            self.at = at;
            self.findings.go_to(self.game, at);
            match self.reply().hole {
                Some(hole) => self.judge_move(hole)?,
                None => self.judge_refusal()?,
            }
        }
        Some(())
    }

    /// Our stand-in for another graphics library may be what has stopped the program.
    fn is_foreign_crash(&mut self, check: Check) -> bool {
        let is_foreign = self.all.window.is_foreign && self.reply().has_crashed;
        if is_foreign {
            self.findings
                .out_of_step(check, "it fails with our stand-in for its graphics library");
        }
        is_foreign
    }

    /// Judges whom the program says that it is asking, and follows it.
    fn judge_turn(&mut self) -> Option<()> {
        let (said, check, player) = (self.reply().said, self.turn_check(), self.model.to_move);
        let other = rules::opponent(player);
        let prompt = self.all.runs[self.game].exchanges[self.at].prompt();
        if !said.asks_nobody && said.turn.or(said.likely_turn) == Some(rules::side(player)) {
            self.findings.right(check);
        } else if said.turn.is_some() {
            let text = || format!("The program should ask {player}, but it asks {other}.");
            let mut replies = self.all.replies.iter().flat_map(|game| game.windows(2));
            let moves_on =
                |pair: &[Reply]| pair[0].said.turn == Some(1) && pair[1].said.turn != Some(1);
            if other == Player::Two
                && self.moves > 1
                && !self.all.ends_any_game
                && !replies.any(moves_on)
            {
                self.findings.out_of_step(
                    check,
                    "it accepts none of the handout's answers from Player 2",
                );
                return None;
            }
            self.findings.wrong(check, text);
            self.model.to_move = other;
        } else if said.asks_nobody {
            let text = || {
                format!(
                    "The program should ask {player}, but it asks \"{}\"",
                    quote(prompt)
                )
            };
            self.findings.wrong(check, text);
        } else if self.is_blind() {
            self.findings.unread(check, || words::unreadable(prompt));
        }
        Some(())
    }

    fn judge_refusal(&mut self) -> Option<()> {
        let exchange = &self.all.runs[self.game].exchanges[self.at];
        let (player, is_number) = (self.model.to_move, exchange.answer.parse::<i64>().is_ok());
        let check = if is_number { NUMBERS } else { WORDS };
        let is_unchanged = self.board().is_none_or(|own| own == self.model.board);
        let passes_turn = self
            .reply()
            .said
            .turn
            .is_some_and(|turn| turn != rules::side(player));
        if self.model.has(INVALID_LOSES_TURN) {
            self.findings.test(
                check,
                exchange.is_waiting() && passes_turn && is_unchanged,
                String::new,
            );
            return None;
        }
        let is_excused = match is_number {
            true => self.model.has(NO_RANGE_CHECK),
            false => self.model.has(CRASH_ON_WORD) && exchange.has_failed(),
        };
        let is_refused = exchange.is_waiting() && !passes_turn && is_unchanged;
        (is_refused || !is_excused).then_some(())?;
        if exchange.is_waiting() && !is_refused {
            let how = if passes_turn {
                "the turn passes"
            } else {
                "the board changes"
            };
            self.findings.wrong(check, || {
                format!("The program should refuse that answer and ask {player} again, but {how}.")
            });
            return None;
        }
        self.findings.asks_again(check, HOLE).then_some(())?;
        if self.board().is_some() || self.all.ends_any_game {
            self.findings.right(UNCHANGED);
        }
        Some(())
    }

    fn judge_move(&mut self, hole: usize) -> Option<()> {
        let (reply, before) = (self.reply(), self.model);
        let is_asked_again = reply.said.turn == Some(rules::side(before.to_move));
        let is_changed = self.board().is_some_and(|own| own != before.board);
        let is_in_play =
            self.at > 2 && (self.all.ends_any_game || reply.said.turn.is_some() && !is_asked_again);
        self.findings
            .answered(self.at - 1, HOLE, is_changed || is_in_play);
        if before.chips_in(hole) == 0 && !is_changed {
            // A program may refuse an empty hole, or let the turn pass.
            self.findings.open_point();
            self.model.to_move = PLAYERS[reply.said.turn.filter(|_| !reply.ends)?];
            return Some(());
        }
        if is_asked_again && self.board() == Some(before.board) {
            // A good answer that is refused has sown nothing, rightly or wrongly.
            (self.model.to_move, self.moves) = (rules::opponent(before.to_move), self.moves + 1);
            return self.judge_turn();
        }
        let (mut mover, mut won) = (before.to_move, self.model.play(hole));
        let mut by_other = FaultyGame {
            to_move: rules::opponent(mover),
            ..before
        };
        let won_by_other = by_other.play(hole);
        let says_whose_turn = self.all.replies[self.game][self.at - 1].said.turn.is_some();
        if is_changed
            && self.board() != Some(self.model.board)
            && self.board() == Some(by_other.board)
        {
            let (check, other) = (self.turn_check(), rules::opponent(mover));
            self.findings.wrong(check, || {
                format!("It is {mover}'s turn, but {other}'s hole is sown.")
            });
            (self.model, mover, won) = (by_other, other, won_by_other);
        } else if self.board() == Some(self.model.board) && !says_whose_turn {
            self.findings.right(self.turn_check());
        }
        self.moves += 1;

        let check = match self.is_blind() {
            true if self.all.source == Source::Nowhere => SOWN_BY_ENDING,
            true => UNCHANGED,
            false => situation(&before.board, mover, hole),
        };
        (!self.is_foreign_crash(check)).then_some(())?;
        // What the board shows after the winning move is an open point.
        let is_final = reply.ends && (!is_changed || won.is_some());
        let own = self.board().filter(|own| {
            (is_changed || !reply.has_crashed) && (!is_final || *own == self.model.board)
        });
        if let Some(own) = own {
            let (right, is_shown) = (self.model.board, self.all.source == Source::Shown);
            let text = || {
                let picture = picture(Some(&before.board), &right, Some(&own));
                let evidence = if is_shown {
                    ""
                } else {
                    ", to judge by how its games end"
                };
                format!(
                    "{mover}'s hole {hole} is sown wrongly{evidence}.\n{picture}{}",
                    why_command(&before.board, mover, hole)
                )
            };
            self.findings.test(check, own == right, text);
            self.model.board = own;
            won = self.model.winner(mover);
        } else if reply.has_crashed {
            self.findings.wrong(check, String::new);
            return None;
        }
        // A program that takes one answer and stops in silence has no turns yet.
        if self.moves == 1 && reply.ends && !reply.said.hails_a_winner {
            self.findings.asks(TURNS, HOLE);
            return None;
        }
        match self.is_blind() {
            true => self.judge_blind_ending(won, check, &before.board)?,
            false => self.judge_ending(won, own.is_some(), &before.board)?,
        }
        self.judge_turn()
    }

    /// Judges whether the game goes on from the program's own stores.
    fn judge_ending(&mut self, won: Option<Player>, has_board: bool, before: &Board) -> Option<()> {
        let reply = self.reply();
        let Some(winner) = won else {
            match reply.ends || reply.has_crashed {
                false => self.findings.right(NOT_EARLY),
                true if has_board => ends_early(NOT_EARLY, self.findings),
                true => self.unseen_endings.push((self.game, self.at)),
            }
            return (!reply.ends && !reply.has_crashed).then_some(());
        };
        let check = match self.model.board.stores[rules::side(winner)] {
            CHIPS_TO_WIN => WINS[rules::side(winner)],
            _ => WINS_WITH_MORE,
        };
        self.judge_win(winner, check, before);
        None
    }

    /// With no board, all that can be judged is the move on which the game ends.
    fn judge_blind_ending(
        &mut self,
        won: Option<Player>,
        check: Check,
        before: &Board,
    ) -> Option<()> {
        let reply = self.reply();
        if won.is_none() && !reply.ends {
            return Some(());
        }
        let checks = [check, WON_BY_ENDING];
        let checks = match () {
            _ if check == UNCHANGED => &checks[..1],
            _ if self.all.ends_any_game => &checks[..],
            _ => &checks[1..],
        };
        for &check in checks {
            match won {
                Some(winner) => self.judge_win(winner, check, before),
                None => ends_early(check, self.findings),
            }
        }
        None
    }

    fn judge_win(&mut self, winner: Player, check: Check, before: &Board) {
        let (reply, right) = (self.reply(), self.model.board);
        let is_excused = self.model.has(PLAYS_ON) && reply.said.announces_winner();
        let is_over = reply.may_end && (is_excused || !self.findings.is_asking(HOLE));
        let whose = match self.all.source {
            Source::Shown => "",
            _ => "Its own board could not be read. Going by the answers:\n",
        };
        let text = || {
            format!(
                "The game should end here ({winner} wins), but it goes on.\n{whose}{}",
                picture(Some(before), &right, None)
            )
        };
        self.findings
            .test_as(Verdict::ExtraInput, check, is_over, text);
        // A wrong sowing can fill both stores at once, and then either name will do.
        let is_clear = right.stores.iter().any(|&chips| chips < CHIPS_TO_WIN);
        if (is_over || reply.said.announces_winner()) && is_clear && check != SOWN_BY_ENDING {
            let named = rules::side(winner) ^ usize::from(self.model.has(WRONG_WINNER));
            reply
                .said
                .judge_winner(named, ["Player 1", "Player 2"], NAMES_WINNER, self.findings);
        }
    }
}

fn ends_early(check: Check, findings: &mut Findings) {
    let text = || "Nobody has won yet, but the program ends the game.".to_owned();
    findings.test_as(Verdict::EndedEarly, check, false, text);
}

/// What a sowing must handle, by the right rules.
fn situation(board: &Board, player: Player, hole: usize) -> Check {
    const STORE: usize = 2 * HOLES + 1;
    let chips = usize::from(rules::chips(board, Place::Hole(player, hole)));
    let last = (0..chips).fold(Place::Hole(player, hole), |place, _| {
        rules::next_place(player, place)
    });
    let is_empty = matches!(last, Place::Hole(..)) && rules::chips(board, last) == 0;
    match hole + chips {
        _ if chips >= STORE => LAP,
        _ if is_empty && rules::owner(last) == player => EMPTY_OWN,
        _ if is_empty => EMPTY_OTHER,
        last if last <= HOLES => OWN_ROW,
        ..STORE => OTHER_ROW,
        STORE => INTO_STORE,
        _ => PAST_STORE,
    }
}
