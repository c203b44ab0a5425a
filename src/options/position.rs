//! What every `--from` has in common: groups of numbers between slashes, then perhaps the mover.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// The groups, and the player to move: the first of `players`, unless a last part names one.
pub(crate) fn read<Player: Copy>(
    text: &str,
    numbers: RangeInclusive<u8>,
    players: [(&str, Player); 2],
) -> Result<(Vec<Vec<u8>>, Player), String> {
    let mut parts: Vec<&str> = text.split('/').map(str::trim).collect();
    let last = parts.last().copied().unwrap_or_default();
    let named = (players.iter()).find(|(name, _)| name.eq_ignore_ascii_case(last));
    parts.truncate(parts.len() - usize::from(named.is_some()));
    let number = |word: &str| {
        let (least, most) = (numbers.start(), numbers.end());
        let number = word.parse().ok().filter(|number| numbers.contains(number));
        number.ok_or_else(|| format!("{word:?} is not a number from {least} to {most}"))
    };
    let group = |part: &str| part.split_whitespace().map(number).collect();
    let groups = parts.into_iter().map(group).collect::<Result<_, _>>()?;
    Ok((groups, named.unwrap_or(&players[0]).1))
}

/// The text that [`read`] takes. `mover` is given only if the second player is to move.
pub(crate) fn write(
    groups: impl IntoIterator<Item = impl IntoIterator<Item = impl Display>>,
    mover: Option<&str>,
) -> String {
    let mut parts = Vec::new();
    for group in groups {
        let numbers: Vec<String> = group.into_iter().map(|each| each.to_string()).collect();
        parts.push(numbers.join(" "));
    }
    parts.extend(mover.map(str::to_owned));
    parts.join(" / ")
}
