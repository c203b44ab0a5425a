//! Mancala on the console alone, in the handout's words.

fn ask(player: usize) -> usize {
    loop {
        println!("Player {}: Enter position to start moving chips at:", player + 1);
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        if let Ok(hole @ 1..=5) = line.trim().parse::<usize>() {
            return hole - 1;
        }
    }
}

fn main() {
    // Seen from the player to move: their holes, then the opponent's.
    let mut holes = [3; 10];
    let mut stores = [0; 2];
    for player in [0, 1].into_iter().cycle() {
        let mut place = ask(player);
        for left in (0..std::mem::take(&mut holes[place])).rev() {
            place = (place + 1) % 11;
            if place == 10 || (left == 0 && holes[place] == 0) {
                stores[player] += 1;
            } else {
                holes[place] += 1;
            }
        }
        if stores[player] >= 3 {
            println!("Player {} wins!", player + 1);
            break;
        }
        holes.rotate_left(5);
    }
}
