//! Where the program starts. This file is finished: your work goes in `lib.rs`.

fn main() {
    pebble::play(&mut pebble::Dice::from_clock());
}
