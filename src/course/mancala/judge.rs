//! Following a Mancala program's games, and judging each move from its own previous board.

use super::facts::{BoardSource, MancalaFacts};
use super::faults::*;
use super::model::{FaultyMancala, PLAYERS};
use super::picture::{picture, why_command};
use super::replies::MancalaReply;
use super::scripts;
use super::steps::*;
use crate::course::marking::{Check, Fault, Findings, RulesJudge, Script, words};
use crate::games::mancala::rules::{self, Board, CHIPS_TO_WIN, HOLES, Place, Player};
use crate::grade::compare::quoting::quote;
use crate::grade::report::marksheet::Verdict;

/// The game's one question.
const HOLE: &str = "a hole";

impl RulesJudge for MancalaFacts<'_> {
    fn judge(&self, faults: &[Fault], findings: &mut Findings) {
        let mut unseen_endings = Vec::new();
        for game in 0..self.runs.len() {
            let (model, unseen_endings) = (FaultyMancala::new(faults), &mut unseen_endings);
            MancalaTracker {
                facts: self,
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
        (was_played && self.source != BoardSource::Shown).then_some(
            "No board could be followed, so the rules were judged by how each game ends.",
        )
    }
}

/// Follows one game as the program plays it. A method returns `None` when the game can be followed
/// no further.
struct MancalaTracker<'a, 'found> {
    facts: &'a MancalaFacts<'a>,
    findings: &'a mut Findings<'found>,
    game: usize,
    at: usize,
    /// The position, which is corrected to the program's own after each move.
    model: FaultyMancala<'a>,
    moves: usize,
    /// Where games ended that should not have, with no new board to judge them by.
    unseen_endings: &'a mut Vec<(usize, usize)>,
}

impl<'a> MancalaTracker<'a, '_> {
    fn reply(&self) -> &'a MancalaReply {
        &self.facts.replies[self.game][self.at]
    }

    /// The program's board after this exchange, if it is known.
    fn board(&self) -> Option<Board> {
        self.facts.boards[self.game][self.at]
    }

    /// Whether none of this game's boards is known.
    fn has_no_boards(&self) -> bool {
        self.facts.boards[self.game].iter().all(Option::is_none)
    }

    /// The check that fails if the wrong player is asked now.
    fn turn_check(&self) -> Check {
        if self.moves == 0 { FIRST } else { TURNS }
    }

    /// Judges the opening, and then the reply to each answer.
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
        if self.crashed_in_other_library(FIRST) || !self.findings.asks(FIRST, HOLE) {
            return None;
        }
        self.judge_turn()?;
        for at in 1..self.facts.replies[self.game].len() {
            self.at = at;
            self.findings.go_to(self.game, at);
            match self.reply().hole {
                Some(hole) => self.judge_move(hole)?,
                None => self.judge_refusal()?,
            }
        }
        Some(())
    }

    /// Whether the program has crashed while using another library called `graphics`. Our stand-in
    /// for it may be the cause, so this leaves the check to a person.
    fn crashed_in_other_library(&mut self, check: Check) -> bool {
        let has_crashed = self.facts.window.uses_other_library && self.reply().has_crashed;
        if has_crashed {
            self.findings
                .out_of_step(check, "it fails with our stand-in for its graphics library");
        }
        has_crashed
    }

    /// Judges whom the program says that it is asking, and follows it.
    fn judge_turn(&mut self) -> Option<()> {
        let (said, check, player) = (self.reply().said, self.turn_check(), self.model.to_move);
        let other = rules::opponent(player);
        let prompt = self.facts.runs[self.game].exchanges[self.at].prompt();
        if !said.asks_nobody && said.turn.or(said.likely_turn) == Some(rules::side(player)) {
            self.findings.right(check);
        } else if said.turn.is_some() {
            let text = || format!("The program should ask {player}, but it asks {other}.");
            if other == Player::Two && self.moves > 1 && self.never_gets_past_player_2() {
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
        } else if self.has_no_boards() {
            self.findings
                .unread(check, || words::unreadable_line(prompt));
        }
        Some(())
    }

    /// Whether Player 2, once asked, is asked for ever in every game. Such a program may number that
    /// player's holes in a way that we do not know.
    fn never_gets_past_player_2(&self) -> bool {
        let asks_player_2 =
            |reply: &MancalaReply| reply.said.turn == Some(rules::side(Player::Two));
        let mut pairs = self.facts.replies.iter().flat_map(|game| game.windows(2));
        !self.facts.ends_any_game
            && !pairs.any(|pair| asks_player_2(&pair[0]) && !asks_player_2(&pair[1]))
    }

    /// Judges the reply to an answer that is not a hole. The same player should be asked again.
    fn judge_refusal(&mut self) -> Option<()> {
        let exchange = &self.facts.runs[self.game].exchanges[self.at];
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
        // A fault that we are supposing may predict that the answer is not refused.
        let is_excused = match is_number {
            true => self.model.has(NO_RANGE_CHECK),
            false => self.model.has(CRASH_ON_WORD) && exchange.has_failed(),
        };
        let is_refused = exchange.is_waiting() && !passes_turn && is_unchanged;
        if is_excused && !is_refused {
            return None;
        }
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
        if self.board().is_some() || self.facts.ends_any_game {
            self.findings.right(UNCHANGED);
        }
        Some(())
    }

    /// Judges the reply to a hole: whose chips were sown, the board after it, whether the game
    /// ends, and who is asked next.
    fn judge_move(&mut self, hole: usize) -> Option<()> {
        let (reply, before) = (self.reply(), self.model);
        let is_asked_again = reply.said.turn == Some(rules::side(before.to_move));
        let is_changed = self.board().is_some_and(|own| own != before.board);
        // With no board to show it, turns that go on and games that end are the signs that moves
        // are taken.
        let is_in_play = self.at > 2
            && (self.facts.ends_any_game || reply.said.turn.is_some() && !is_asked_again);
        self.findings
            .answered(self.at - 1, HOLE, is_changed || is_in_play);
        if before.chips_in(hole) == 0 && !is_changed {
            // A program may refuse an empty hole, or let the turn pass.
            self.findings.meets_open_point();
            self.model.to_move = PLAYERS[reply.said.turn.filter(|_| !reply.ends)?];
            return Some(());
        }
        if is_asked_again && self.board() == Some(before.board) {
            // A good answer that is refused has sown nothing, rightly or wrongly.
            (self.model.to_move, self.moves) = (rules::opponent(before.to_move), self.moves + 1);
            return self.judge_turn();
        }
        let (mover, mut won) = self.play_as_the_program_did(hole, is_changed);
        self.moves += 1;

        let check = if !self.has_no_boards() {
            sowing_check(&before.board, mover, hole)
        } else if self.facts.source == BoardSource::Nowhere {
            WHOLE_GAME_SOWING
        } else {
            // Other games have boards, so it is this one's invalid answers that led it astray.
            UNCHANGED
        };
        if self.crashed_in_other_library(check) {
            return None;
        }
        // What the board shows after the winning move is an open point.
        let is_final = reply.ends && (!is_changed || won.is_some());
        let own = self.board().filter(|own| {
            (is_changed || !reply.has_crashed) && (!is_final || *own == self.model.board)
        });
        if let Some(own) = own {
            self.judge_sowing(check, &before.board, mover, hole, own);
            won = self.model.winner(mover);
        } else if reply.has_crashed {
            self.findings.wrong(check, String::new);
            return None;
        }
        // A program that takes one answer and stops in silence has no turns yet.
        if self.moves == 1 && reply.ends && !reply.said.mentions_a_winner {
            self.findings.asks(TURNS, HOLE);
            return None;
        }
        match self.has_no_boards() {
            true => self.judge_ending_without_boards(won, &before.board)?,
            false => self.judge_ending(won, own.is_some(), &before.board)?,
        }
        self.judge_turn()
    }

    /// Plays a hole in the model, and returns who sowed it and who has then won. If the program's
    /// board shows that the other player's hole was sown, that is a fault in taking turns, and the
    /// model does the same.
    fn play_as_the_program_did(
        &mut self,
        hole: usize,
        is_changed: bool,
    ) -> (Player, Option<Player>) {
        let (mover, other) = (self.model.to_move, rules::opponent(self.model.to_move));
        let mut by_other = FaultyMancala {
            to_move: other,
            ..self.model
        };
        let (won, won_by_other) = (self.model.play(hole), by_other.play(hole));
        let prompt_named_mover = self.facts.replies[self.game][self.at - 1]
            .said
            .turn
            .is_some();
        if self.board() == Some(self.model.board) {
            if !prompt_named_mover {
                self.findings.right(self.turn_check());
            }
        } else if is_changed && self.board() == Some(by_other.board) {
            let text = || format!("It is {mover}'s turn, but {other}'s hole is sown.");
            self.findings.wrong(self.turn_check(), text);
            self.model = by_other;
            return (other, won_by_other);
        }
        (mover, won)
    }

    /// Compares the program's `own` board after a move with the model's, and carries on from its own.
    fn judge_sowing(
        &mut self,
        check: Check,
        before: &Board,
        mover: Player,
        hole: usize,
        own: Board,
    ) {
        let right = std::mem::replace(&mut self.model.board, own);
        let evidence = match self.facts.source {
            BoardSource::Shown => "",
            _ => ", to judge by how its games end",
        };
        self.findings.test(check, own == right, || {
            let picture = picture(Some(before), &right, Some(&own));
            let command = why_command(before, mover, hole);
            format!("{mover}'s hole {hole} is sown wrongly{evidence}.\n{picture}{command}")
        });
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
        self.judge_win(winner, &[check], before);
        None
    }

    /// With no board, all that can be judged is the move on which the game ends.
    fn judge_ending_without_boards(&mut self, won: Option<Player>, before: &Board) -> Option<()> {
        if won.is_none() && !self.reply().ends {
            return Some(());
        }
        let checks: &[Check] = if self.facts.source != BoardSource::Nowhere {
            // Other games have boards, so it is this one's invalid answers that led it astray.
            &[UNCHANGED]
        } else if self.facts.ends_any_game {
            &[WHOLE_GAME_SOWING, WHOLE_GAME_WINNING]
        } else {
            // A program that never ends a game shows nothing of its sowing.
            &[WHOLE_GAME_WINNING]
        };
        match won {
            Some(winner) => self.judge_win(winner, checks, before),
            None => checks
                .iter()
                .for_each(|&check| ends_early(check, self.findings)),
        }
        None
    }

    /// Judges a winning move: that the game ends, under each of these checks, and who is said to win.
    fn judge_win(&mut self, winner: Player, checks: &[Check], before: &Board) {
        let (reply, right) = (self.reply(), self.model.board);
        let is_excused = self.model.has(PLAYS_ON) && reply.said.announces_winner();
        let is_over = reply.may_end && (is_excused || !self.findings.is_asking(HOLE));
        let whose = match self.facts.source {
            BoardSource::Shown => "",
            _ => "Its own board could not be read. Going by the answers:\n",
        };
        let text = || {
            format!(
                "The game should end here ({winner} wins), but it goes on.\n{whose}{}",
                picture(Some(before), &right, None)
            )
        };
        for &check in checks {
            self.findings
                .test_as(Verdict::ExtraInput, check, is_over, text);
        }
        // A wrong sowing can fill both stores at once, and then either name will do.
        let is_clear = right.stores.iter().any(|&chips| chips < CHIPS_TO_WIN);
        if (is_over || reply.said.announces_winner()) && is_clear {
            let named = match self.model.has(WRONG_WINNER) {
                true => rules::side(rules::opponent(winner)),
                false => rules::side(winner),
            };
            reply
                .said
                .judge_winner(named, ["Player 1", "Player 2"], NAMES_WINNER, self.findings);
        }
    }
}

/// Fails a check, because the game has ended with no winner.
fn ends_early(check: Check, findings: &mut Findings) {
    let text = || "Nobody has won yet, but the program ends the game.".to_owned();
    findings.test_as(Verdict::EndedEarly, check, false, text);
}

/// The check that a move falls under, by where its last chip lands under the right rules.
fn sowing_check(board: &Board, player: Player, hole: usize) -> Check {
    /// The store's number, if the places are counted on from the player's own holes 1 to 5.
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
