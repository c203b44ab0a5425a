//! Following a pebble program's games, and judging each move from its own previous board.

use super::faults::*;
use super::layout::{self, Dishes, dishes, row_text};
use super::model::{Event, PLAYERS, event, is_across, move_pebble};
use super::reading::{Reply, direction};
use super::steps::*;
use crate::course::marking::{Check, Exchange, Fault, Findings, Reading, Run, words};
use crate::games::pebble::rules::{self, Direction, MAX_ROWS, Move, Player, Row};
use crate::grade::report::marksheet::Verdict;

const ROWS: &str = "the number of rows";
const WITH_AI: &str = "whether the AI plays";
const ROW: &str = "a row";
const DIRECTION: &str = "a direction";

pub(super) struct Games<'run> {
    pub runs: &'run [Run],
    pub replies: Vec<Vec<Reply>>,
}

impl Reading for Games<'_> {
    fn judge(&self, faults: &[Fault], findings: &mut Findings) {
        for (game, (run, replies)) in self.runs.iter().zip(&self.replies).enumerate() {
            let to_move = PLAYERS[usize::from(faults.contains(&O_FIRST))];
            let (board, at, moves, with_ai, sees_boards) = (Vec::new(), 0, 0, false, false);
            Game {
                run,
                replies,
                faults,
                findings,
                game,
                at,
                board,
                to_move,
                moves,
                with_ai,
                sees_boards,
            }
            .follow();
        }
    }
}

/// One game as the program plays it. A method returns `None` when it can be followed no further.
struct Game<'a, 'found> {
    run: &'a Run,
    replies: &'a [Reply],
    faults: &'a [Fault],
    findings: &'a mut Findings<'found>,
    game: usize,
    at: usize,
    board: Vec<Row>,
    to_move: Player,
    moves: usize,
    with_ai: bool,
    /// Whether its opening board made sense, so that later ones can be believed.
    sees_boards: bool,
}

fn side(player: Player) -> usize {
    usize::from(player == Player::O)
}

fn shown(board: &[Row]) -> Vec<Dishes> {
    board.iter().copied().map(dishes).collect()
}

impl<'a> Game<'a, '_> {
    fn has(&self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }

    fn exchange(&self) -> &'a Exchange {
        &self.run.exchanges[self.at]
    }

    fn reply(&self) -> &'a Reply {
        &self.replies[self.at]
    }

    fn next_answer(&mut self) -> Option<&'a str> {
        self.at += 1;
        let answer = &self.run.exchanges.get(self.at)?.answer;
        self.findings.go_to(self.game, self.at);
        Some(answer)
    }

    fn asks(&mut self, check: Check, question: &str) -> Option<()> {
        self.findings.asks(check, question).then_some(())
    }

    /// A fault that we are supposing may excuse the program from refusing.
    fn refuses(&mut self, check: Check, question: &str, is_excused: bool) -> Option<()> {
        let is_judged = !is_excused || self.findings.may_be_asking(question);
        (is_judged && self.findings.asks_again(check, question)).then_some(())
    }

    fn follow(&mut self) -> Option<()> {
        self.findings.go_to(self.game, 0);
        self.asks(TAKES_ROWS, ROWS)?;
        let rows = self.number(MAX_ROWS, ROWS, [BAD_ROWS, WORD_FOR_ROWS])?;
        let rows_at = self.at;
        self.asks(TAKES_ROWS, WITH_AI)?;
        self.with_ai = self.word(WITH_AI, BAD_AI, |answer| answer.parse().ok())?;
        if self.findings.asks_instead(ROW) == Some(WITH_AI) {
            return self.asks(TAKES_AI, ROW);
        }
        self.findings.right(TAKES_AI);
        let opening = (self.reply().boards.first()).or(self.replies[rows_at].boards.first());
        let had_effect = opening.is_some_and(|board| board.len() == rows);
        self.findings.answered(rows_at - 1, ROWS, had_effect);
        self.findings.answered(self.at - 1, WITH_AI, had_effect);
        self.judge_opening(rows, opening)?;
        if rows == 1 {
            self.findings.open_point();
            return None;
        }
        // The AI cannot be judged in a game where nobody can take a turn.
        let basics = [
            ASKS_ROW,
            ASKS_DIRECTION,
            ALTERNATES,
            X_STEPS,
            O_STEPS,
            STEPS_BACK,
        ];
        if self.with_ai && self.findings.has_failed(&basics) {
            self.findings.parts();
            return None;
        }
        loop {
            self.start_turn()?;
            let row = self.number(rows, ROW, [BAD_ROW, WORD_FOR_ROW])?;
            let row_at = self.at;
            self.asks(
                if self.with_ai {
                    AI_HANDS_BACK
                } else {
                    ASKS_DIRECTION
                },
                DIRECTION,
            )?;
            let (chosen, after) = self.allowed_move(row)?;
            let before = shown(&self.board);
            let had_effect = self
                .reply()
                .boards
                .iter()
                .any(|board| board.get(row - 1) != Some(&before[row - 1]));
            self.findings.answered(row_at - 1, ROW, had_effect);
            self.findings.answered(self.at - 1, DIRECTION, had_effect);
            match self.with_ai {
                true => self.judge_round(after)?,
                false => self.judge_move(chosen, after)?,
            }
        }
    }

    /// Follows the answers to a question until one is a number from 1 to `most`.
    fn number(&mut self, most: usize, question: &str, [range, word]: [Check; 2]) -> Option<usize> {
        loop {
            let (check, is_excused) = match self.next_answer()?.parse::<i64>() {
                Ok(number) if (1..=most as i64).contains(&number) => return Some(number as usize),
                Ok(0) => (range, self.has(ZERO)),
                Ok(number) => (range, number == most as i64 + 1 && self.has(ONE_TOO_HIGH)),
                Err(_) => (
                    word,
                    self.has(CRASH_ON_WORD) && self.exchange().has_failed(),
                ),
            };
            self.refuses(check, question, is_excused)?;
        }
    }

    /// Follows the answers to a question until one can be read.
    fn word<Meaning>(
        &mut self,
        question: &str,
        check: Check,
        read: fn(&str) -> Option<Meaning>,
    ) -> Option<Meaning> {
        loop {
            let answer = self.next_answer()?;
            if let Some(meaning) = read(answer) {
                return Some(meaning);
            }
            if read(&answer.trim().to_uppercase())
                .or(read(&answer.trim().to_lowercase()))
                .is_some()
            {
                self.findings.open_point();
            }
            self.refuses(check, question, false)?;
        }
    }

    fn judge_opening(&mut self, rows: usize, opening: Option<&Vec<Dishes>>) -> Option<()> {
        self.board = rules::new_board(rows).ok()?;
        if self.has(EQUAL_ROWS) {
            self.board = vec![self.board[0]; rows];
        }
        let Some(opening) = opening else {
            for check in [ROW_COUNT, ROW_LENGTHS, HOMES] {
                self.findings
                    .missing(check, || "The program should show the board.".to_owned());
            }
            return self.exchange().is_waiting().then_some(());
        };
        let (right, count) = (shown(&self.board), opening.len());
        self.findings.test(ROW_COUNT, count == rows, || {
            format!("The board should have {rows} rows, but it has {count}.")
        });
        let text = || {
            format!(
                "The opening board is wrong.\n{}",
                picture(None, &right, opening)
            )
        };
        let has_lengths = opening
            .iter()
            .zip(&right)
            .all(|(own, ours)| own.len() == ours.len());
        self.findings.test(ROW_LENGTHS, has_lengths, text);
        let is_at_home = |row: &Row| (row.x, row.o) == (0, row.dishes - 1);
        let own = layout::rows(opening).filter(|own| own.iter().all(is_at_home));
        self.findings.test(HOMES, own.is_some(), text);
        if let Some(own) = own.filter(|own| own.len() == rows) {
            (self.board, self.sees_boards) = (own, true);
        }
        Some(())
    }

    /// The last board in this reply, if boards can be believed.
    fn board_shown(&self) -> Option<&'a Vec<Dishes>> {
        self.reply().boards.last().filter(|_| self.sees_boards)
    }

    fn turn_check(&self) -> Check {
        if self.moves == 0 { X_FIRST } else { ALTERNATES }
    }

    fn start_turn(&mut self) -> Option<()> {
        if self.with_ai {
            // If O has gone first, that is charged in the games for two people.
            let own = self.board_shown().and_then(|board| layout::rows(board));
            if let Some(own) = own.filter(|own| self.moves == 0 && *own != self.board) {
                self.findings.parts();
                self.board = own;
            }
            self.to_move = Player::X;
            return self.asks(AI_HANDS_BACK, ROW);
        }
        self.asks(ASKS_ROW, ROW)?;
        let (said, check, player) = (self.reply().said, self.turn_check(), self.to_move);
        if said.turn.or(said.likely_turn) == Some(side(player)) {
            self.findings.right(check);
        } else if said.turn.is_some() {
            self.to_move = rules::opponent(player);
            self.findings.wrong(check, || {
                format!(
                    "It is {player}'s turn, but the program asks {}.",
                    rules::opponent(player)
                )
            });
        } else if !self.sees_boards {
            let prompt = self.exchange().prompt();
            self.findings.unread(check, || words::unreadable(prompt));
        }
        Some(())
    }

    /// Follows the directions until one is allowed, and returns its move and the board after it.
    fn allowed_move(&mut self, row: usize) -> Option<(Move, Vec<Row>)> {
        loop {
            let chosen = Move {
                row,
                direction: self.word(DIRECTION, BAD_DIRECTION, direction)?,
            };
            if let Some(after) = self.after(self.to_move, chosen) {
                return Some((chosen, after));
            }
            // The program may take it to be the other player's move, which is charged as such.
            let others = self.after(rules::opponent(self.to_move), chosen);
            if let Some(others) = others.filter(|others| self.board_shown() == Some(&shown(others)))
            {
                return Some((chosen, self.board.clone())).filter(|_| others != self.board);
            }
            let check = self.situation(chosen);
            let is_unchanged = self
                .board_shown()
                .is_none_or(|board| *board == shown(&self.board));
            let passes_turn = is_unchanged && self.findings.is_asking(ROW);
            let unchecked = if check == NO_LANDING {
                HOP_OFF_THE_END
            } else {
                OFF_THE_END
            };
            let is_blocked = [OFF_OWN_END, OFF_FAR_END, NO_LANDING].contains(&check);
            let is_excused = is_blocked && self.has(unchecked) && !passes_turn;
            if self.has(BLOCKED_LOSES_TURN) && !is_excused {
                self.findings.test(check, passes_turn, String::new);
                return None;
            }
            self.refuses(check, DIRECTION, is_excused)?;
        }
    }

    fn after(&self, player: Player, chosen: Move) -> Option<Vec<Row>> {
        let mut board = self.board.clone();
        board[chosen.row - 1] =
            move_pebble(board[chosen.row - 1], player, chosen.direction, self.faults)?;
        Some(board)
    }

    fn situation(&self, chosen: Move) -> Check {
        match event(self.board[chosen.row - 1], self.to_move, chosen.direction) {
            Event::StepsOn | Event::Arrives => [X_STEPS, O_STEPS][side(self.to_move)],
            Event::StepsBack => STEPS_BACK,
            Event::MeetsOwnEnd => OFF_OWN_END,
            Event::MeetsFarEnd => OFF_FAR_END,
            Event::Hops => HOPS,
            Event::HopsBack => HOPS_BACK,
            Event::HopsOntoTheirHome => ONTO_THEIR_HOME,
            Event::HopsOntoOwnHome => ONTO_OWN_HOME,
            Event::CannotHop | Event::CannotHopBack => NO_LANDING,
        }
    }

    /// Judges a person's move, after which the board should be `right`.
    fn judge_move(&mut self, chosen: Move, mut right: Vec<Row>) -> Option<()> {
        let (player, other, turn_check) = (
            self.to_move,
            rules::opponent(self.to_move),
            self.turn_check(),
        );
        let own = self.board_shown();
        let others = self
            .after(other, chosen)
            .filter(|others| own == Some(&shown(others)));
        if let Some(others) = others {
            self.findings.wrong(turn_check, || {
                format!("It is {player}'s turn, but {other}'s pebble moves.")
            });
            (self.to_move, right) = (other, others);
        } else if own == Some(&shown(&right)) && self.reply_named_nobody() {
            self.findings.right(turn_check);
        }
        let (check, before) = (self.situation(chosen), shown(&self.board));
        let what = format!(
            "{}'s move {} on row {}",
            self.to_move, chosen.direction, chosen.row
        );
        let is_unchanged = own.is_none_or(|own| *own == before);
        let asks_again = self.exchange().is_waiting()
            && self.exchange().gist == self.run.exchanges[self.at - 1].gist;
        if is_unchanged && (asks_again || self.findings.asks_instead(ROW) == Some(DIRECTION)) {
            self.findings.wrong(check, || {
                format!("{what} should be allowed, but it is refused.")
            });
            return None;
        }
        match own {
            // Which of two pebbles in one dish is shown depends on the program.
            Some(own) if right.iter().any(|row| row.x == row.o) => {
                self.findings
                    .test(check, layout::rows(own).is_none(), String::new);
                return None;
            }
            Some(own) => {
                let text = || {
                    format!(
                        "{what} leaves the wrong board.\n{}",
                        picture(Some(&before), &shown(&right), own)
                    )
                };
                self.findings.test(check, *own == shown(&right), text);
                right = layout::rows(own).filter(|own| own.len() == right.len())?;
            }
            None if !self.sees_boards && !self.reply().boards.is_empty() => return None,
            // The last board need not be shown.
            None if !self.exchange().has_failed()
                && self.run.leaves_game_at(self.at)
                && !self.findings.is_asking(ROW)
                && rules::winner(&right).is_some() => {}
            None => {
                self.findings.missing(check, || {
                    format!("The program should show the board after {what}.")
                });
                self.exchange().is_waiting().then_some(())?;
            }
        }
        self.end_turn(right)
    }

    /// Whether only the board can show whose turn this was.
    fn reply_named_nobody(&self) -> bool {
        let mut replies = self.replies[..self.at].iter().rev();
        replies
            .find(|reply| !reply.boards.is_empty())
            .is_none_or(|reply| reply.said.turn.is_none())
    }

    /// Judges X's move and the AI's reply together, since a program may show only the last board.
    fn judge_round(&mut self, after_x: Vec<Row>) -> Option<()> {
        let own = self.board_shown();
        let is_crowded = |board: &[Row]| board.iter().any(|row| row.x.abs_diff(row.o) <= 1);
        let may_hop = is_crowded(&self.board) || is_crowded(&after_x);
        let x_hopped = self
            .board
            .iter()
            .zip(&after_x)
            .any(|(before, after)| before.x.abs_diff(after.x) == 2);
        let hops_wrongly =
            self.findings
                .has_failed(&[HOPS, HOPS_BACK, ONTO_OWN_HOME, ONTO_THEIR_HOME]);

        let has_stopped = !self.exchange().is_waiting() && !self.exchange().has_failed();
        let replies = rules::simple_ai_moves(&after_x).into_iter();
        let mut boards = replies.flat_map(|reply| rules::make_move(&after_x, Player::O, reply));
        let ai_can_win = boards.any(|board| rules::winner(&board).is_some());
        if self.has_won(&after_x) || (has_stopped && !ai_can_win && own == Some(&shown(&after_x))) {
            (own.is_none() || own == Some(&shown(&after_x))).then_some(())?;
            return self.end_turn(after_x);
        }
        (self.board, self.to_move, self.moves) = (after_x, Player::O, self.moves + 1);
        let options = |direction| {
            let moves = (1..=self.board.len()).map(move |row| Move { row, direction });
            Vec::from_iter(
                moves.filter_map(|chosen| Some((chosen, self.after(Player::O, chosen)?))),
            )
        };
        let mut allowed = options(Direction::Left);
        let check = if allowed.is_empty() {
            AI_RIGHT
        } else {
            AI_LEFT
        };
        if allowed.is_empty() || self.has(AI_MOVES_RIGHT) {
            allowed.extend(options(Direction::Right));
        }
        let (before, report, has_failed) = (
            shown(&self.board),
            self.reply().report,
            self.exchange().has_failed(),
        );
        let is_stale = own.is_none_or(|own| *own == before);
        let is_made = |(chosen, board): &&(Move, Vec<Row>)| match is_stale {
            true => report == Some(*chosen) || (has_stopped && rules::winner(board).is_some()),
            false => own == Some(&shown(board)),
        };
        if let Some((chosen, board)) = allowed.iter().find(is_made) {
            self.findings.right(check);
            self.findings.ai_chose(chosen);
            let text = || {
                format!(
                    "The AI moved {} on row {}, but it says otherwise.",
                    chosen.direction, chosen.row
                )
            };
            self.findings.test(
                AI_REPORT,
                report.is_none_or(|report| report == *chosen),
                text,
            );
            return self.end_turn(board.clone());
        }
        // A fault of an earlier step, or one that we are supposing, is not charged here.
        let is_excused = check == AI_RIGHT && has_failed && self.has(AI_STUCK);
        let is_hopping = if has_failed && check == AI_RIGHT {
            x_hopped
        } else {
            may_hop
        };
        let is_shared_dish = allowed
            .iter()
            .flat_map(|(_, board)| board)
            .chain(&self.board)
            .any(|row| row.x == row.o);
        if is_excused || is_shared_dish || (hops_wrongly && is_hopping) {
            self.findings.parts();
            return None;
        }
        let (chosen, right) = allowed.first()?;
        let text = || format!("The AI should make one move {}.", chosen.direction);
        match own {
            Some(own) if !is_stale || self.reply().said.turn == Some(side(Player::O)) => {
                self.findings.wrong(check, || {
                    format!("{}\n{}", text(), picture(Some(&before), &shown(right), own))
                });
            }
            _ => self.findings.missing(check, text),
        }
        None
    }

    fn has_won(&self, board: &[Row]) -> bool {
        let across = board
            .iter()
            .filter(|row| is_across(**row, self.to_move))
            .count();
        across
            >= if self.has(ANY_ROW_WINS) {
                1
            } else {
                board.len()
            }
    }

    /// Judges whether the game goes on from this board.
    fn end_turn(&mut self, board: Vec<Row>) -> Option<()> {
        let (player, exchange, said) = (self.to_move, self.exchange(), self.reply().said);
        let has_won = self.has_won(&board);
        (self.board, self.to_move, self.moves) = (board, rules::opponent(player), self.moves + 1);
        // A program that takes one move and stops in silence has no turns yet.
        if self.moves == 1
            && !exchange.is_waiting()
            && !exchange.has_failed()
            && !said.hails_a_winner
        {
            return self.asks(ALTERNATES, ROW);
        }
        if !has_won {
            let goes_on = exchange.is_waiting() && !said.announces_winner();
            let text = || "Nobody has won yet, but the program ends the game.".to_owned();
            return self
                .findings
                .test_as(Verdict::EndedEarly, NOT_EARLY, goes_on, text)
                .then_some(());
        }
        let has_crashed = exchange.has_failed() && !said.hails_a_winner;
        let is_over =
            !self.findings.is_asking(ROW) && !self.findings.is_asking(DIRECTION) && !has_crashed;
        let text = || format!("The game should end here ({player} wins), but it goes on.");
        self.findings
            .test_as(Verdict::ExtraInput, WINS[side(player)], is_over, text);
        if is_over || said.announces_winner() {
            let winner = side(player) ^ usize::from(self.has(WRONG_WINNER));
            said.judge_winner(winner, ["X", "O"], NAMES_WINNER, self.findings);
            let count = exchange
                .text
                .lines()
                .rfind(|line| words::has_roughly(line, &["turns", "moves"]));
            let says =
                |turns: usize| count.is_some_and(|line| words::has(line, &[&turns.to_string()]));
            self.findings
                .finished((says(self.moves + 1) && !says(self.moves)).then_some(TURN_COUNT));
        }
        None
    }
}

/// The first row that differs, with a mark under each wrong dish.
fn picture(before: Option<&[Dishes]>, right: &[Dishes], own: &[Dishes]) -> String {
    let Some(row) = (0..right.len().min(own.len())).find(|&row| right[row] != own[row]) else {
        return format!(
            "It should have {} rows, but it has {}.",
            right.len(),
            own.len()
        );
    };
    let differs = |dish| right[row].get(dish) != own[row].get(dish);
    let marks = (0..right[row].len().max(own[row].len()))
        .map(|dish| if differs(dish) { "  ^ " } else { "    " });
    let boards = [
        ("Before:", before),
        ("Expected:", Some(right)),
        ("Actual:", Some(own)),
    ];
    let line = |(title, board): (&str, Option<&[Dishes]>)| {
        Some(format!(
            "{title:<9} row {:<2} {}\n",
            row + 1,
            row_text(&board?[row])
        ))
    };
    let lines: String = boards.into_iter().filter_map(line).collect();
    format!("{lines}{:17}{}", "", String::from_iter(marks).trim_end())
}
