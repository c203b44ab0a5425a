//! Where the program starts. This file is finished: your work goes in `lib.rs`.

fn main() {
    pica_centro::play();
}
