//! A small terminal emulator: what is left on a screen after backspaces, carriage returns and codes
//! that move the cursor or erase text.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// A code cannot take the cursor further right than this, which keeps a flood of them cheap.
const WIDTH: usize = 80;

/// Whether the text is printable ASCII with no codes, and so looks just as it was printed.
pub(super) fn is_plain(printed: &str) -> bool {
    (printed.bytes()).all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t'))
}

/// Text with no clears in it, as a screen would show it: `50%\r100%` is `100%`. An accent is joined
/// to its letter.
///
/// A code that jumps about the screen is not followed, so it stays to be seen in a message.
pub(super) fn shown(printed: &str) -> Cow<'_, str> {
    if is_plain(printed) {
        return printed.into();
    }
    let printed: String = printed.nfc().collect();
    let mut grid = ScreenGrid {
        rows: vec![Vec::new()],
        row: 0,
        column: 0,
    };
    let mut rest = printed.as_str();
    while let Some(character) = rest.chars().next() {
        let length = grid.apply_code(rest).unwrap_or_else(|| {
            grid.print(character);
            character.len_utf8()
        });
        rest = &rest[length..];
    }
    // Rows that the cursor has left behind, and emptied, are not lines.
    while grid.rows.len() > grid.row + 1 && grid.rows.last().is_some_and(Vec::is_empty) {
        grid.rows.pop();
    }
    let rows: Vec<String> = grid.rows.iter().map(String::from_iter).collect();
    rows.join("\n").into()
}

/// The parameters, final letter and length of the control sequence that `text` starts with.
/// A terminal's parser would swallow the codes that we must keep and show.
pub(super) fn control_sequence(text: &str) -> Option<(&str, char, usize)> {
    let body = text.strip_prefix("\x1B[")?;
    let end = body.find(|character| !matches!(character, ' '..='?'))?;
    Some((&body[..end], body[end..].chars().next()?, end + 3))
}

/// The characters on the screen, and the cursor's position.
struct ScreenGrid {
    rows: Vec<Vec<char>>,
    row: usize,
    column: usize,
}

impl ScreenGrid {
    fn print(&mut self, character: char) {
        match character {
            '\n' => {
                (self.row, self.column) = (self.row + 1, 0);
                if self.row == self.rows.len() {
                    self.rows.push(Vec::new());
                }
            }
            '\r' => self.column = 0,
            '\x08' => self.column = self.column.saturating_sub(1),
            '\0' | '\x07' | '\x0E' | '\x0F' | '\x7F' => {}
            _ => {
                let row = &mut self.rows[self.row];
                row.resize(row.len().max(self.column + 1), ' ');
                row[self.column] = character;
                self.column += 1;
            }
        }
    }

    /// Acts on the code that `text` starts with, and returns its length. `None` if it does not
    /// start with a code that we follow.
    fn apply_code(&mut self, text: &str) -> Option<usize> {
        let Some((parameters, letter, length)) = control_sequence(text) else {
            return invisible_code_length(text);
        };
        let count = parameters.parse().unwrap_or(1_usize).max(1);
        let from_cursor = matches!(parameters, "" | "0");
        let row = &mut self.rows[self.row];
        match letter {
            // Colours, modes such as a hidden cursor, the cursor's shape and the window's size.
            'm' | 'h' | 'l' | 'q' | 't' => {}
            // The cursor moves up, up to the start of a row, right, left, or to a column.
            'A' => {
                (self.row, self.column) = (self.row.saturating_sub(count), self.column.min(WIDTH))
            }
            'F' => (self.row, self.column) = (self.row.saturating_sub(count), 0),
            'C' => {
                self.column = self
                    .column
                    .saturating_add(count)
                    .min(WIDTH.max(self.column))
            }
            'D' => self.column = self.column.saturating_sub(count),
            'G' => self.column = count.min(WIDTH) - 1,
            // Text is erased: the row's end, its start, all of it, or the rest of the screen.
            'K' if from_cursor => row.truncate(self.column),
            'K' if parameters == "1" => row
                .iter_mut()
                .take(WIDTH.min(self.column + 1))
                .for_each(|cell| *cell = ' '),
            'K' => (*row, self.column) = (Vec::new(), self.column.min(WIDTH)),
            'J' if from_cursor => {
                row.truncate(self.column);
                self.rows.truncate(self.row + 1);
            }
            _ => return None,
        }
        Some(length)
    }
}

/// The length of a code that sets the window's title, a link, the character set or the keypad.
fn invisible_code_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [0x1B, b'(' | b')', b'B' | b'0', ..] => Some(3),
        [0x1B, b'=' | b'>', ..] => Some(2),
        [0x1B, b']', body @ ..] => {
            let end = body.iter().position(u8::is_ascii_control)?;
            match body[end..] {
                [0x07, ..] => Some(end + 3),
                [0x1B, b'\\', ..] => Some(end + 4),
                _ => None,
            }
        }
        _ => None,
    }
}
