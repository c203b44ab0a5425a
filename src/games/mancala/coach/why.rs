//! A sowing, chip by chip.

use crate::games::mancala::rules::{self, CHIPS_TO_WIN, Place, Player, Sowing};

/// Where each chip went when `player` sowed `hole`, and why any of them scored.
pub(in crate::games::mancala) fn why(player: Player, hole: usize, sowing: &Sowing) -> String {
    let handful = sowing.path.len();
    if handful == 0 {
        return format!("{player}'s hole {hole} was empty, so nothing moved and the turn passed.");
    }
    let mut text = format!("{player} took {} from hole {hole}.", chips(handful));
    for (chip, &place) in (1..).zip(&sowing.path) {
        let note = match (place, sowing.empty_hole) {
            (_, Some(empty)) if chip == handful => {
                format!(".\n  It was the last chip, and {} was empty", name(empty))
            }
            (Place::Store(_), _) => ": it comes after the opponent's hole 5".to_owned(),
            (Place::Hole(owner, 1), _) if owner != player => {
                format!(", skipping {}", name(Place::Store(owner)))
            }
            (Place::Hole(_, _), _) if chip == handful => ", which was not empty".to_owned(),
            (Place::Hole(_, _), _) => String::new(),
        };
        text += &format!("\n  Chip {chip} went to {}{note}.", name(place));
    }
    text + "\n" + &score(player, sowing)
}

fn score(player: Player, sowing: &Sowing) -> String {
    let store = Place::Store(player);
    let scored = sowing.path.iter().filter(|&&place| place == store).count();
    let total = rules::chips(&sowing.board, store);
    if scored == 0 {
        "No chip reached the store, so nothing was scored.".to_owned()
    } else {
        let scored = chips(scored);
        format!("{player} scored {scored} and has {total}; {CHIPS_TO_WIN} or more win.")
    }
}

fn name(place: Place) -> String {
    match place {
        Place::Hole(player, hole) => format!("{player}'s hole {hole}"),
        Place::Store(player) => format!("{player}'s store"),
    }
}

fn chips(count: usize) -> String {
    match count {
        1 => "1 chip".to_owned(),
        _ => format!("{count} chips"),
    }
}
