//! The pebble game with dots for dishes, and an AI that always takes the lowest row it can.

use std::io::Write;

fn ask<T>(prompt: &str, read: impl Fn(&str) -> Option<T>) -> T {
    loop {
        print!("{prompt} > ");
        std::io::stdout().flush().unwrap();
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        match read(line.trim()) {
            Some(value) => return value,
            None => println!("No good."),
        }
    }
}

fn moved(row: &[char], me: char, step: isize) -> Option<Vec<char>> {
    let mut row = row.to_vec();
    let from = row.iter().position(|&dish| dish == me)?;
    let next = from.checked_add_signed(step)?;
    let other = *row.get(next)?;
    let to = if other == '.' { next } else { next.checked_add_signed(step)? };
    *row.get_mut(to)? = me;
    row[from] = '.';
    let their_home = if me == 'X' { row.len() - 1 } else { 0 };
    if other != '.' && to != their_home {
        row[next] = '.';
        row[their_home] = other;
    }
    Some(row)
}

fn main() {
    let in_range = |text: &str, most| text.parse().ok().filter(|n| (1..=most).contains(n));
    let rows: usize = ask("rows", |text| in_range(text, 10));
    let ai: bool = ask("ai", |text| text.parse().ok());
    let mut board: Vec<Vec<char>> =
        (0..rows).map(|n| format!("X{}O", ".".repeat(4 + n)).chars().collect()).collect();
    for me in ['X', 'O'].into_iter().cycle() {
        for row in &board {
            println!("  {}", row.iter().flat_map(|&dish| [dish, ' ']).collect::<String>());
        }
        if board.iter().all(|row| row[0] == 'O') || board.iter().all(|row| row.ends_with(&['X'])) {
            println!("Winner: {}", if me == 'X' { 'O' } else { 'X' });
            break;
        }
        println!("--- {me} ---");
        let (n, after) = if ai && me == 'O' {
            let any = |step| (0..rows).rev().find_map(|n| Some((n, moved(&board[n], me, step)?)));
            any(-1).or(any(1)).unwrap()
        } else {
            let n = ask("row", |text| in_range(text, rows)) - 1;
            let after = ask("l/r", |text| match text.to_lowercase().as_str() {
                "l" => moved(&board[n], me, -1),
                "r" => moved(&board[n], me, 1),
                _ => None,
            });
            (n, after)
        };
        board[n] = after;
    }
}
