//! Where the program starts. This file is finished: your work goes in `lib.rs`.

fn main() {
    let show_board = std::env::args().any(|word| word == "--board");
    mancala::play(show_board);
}
