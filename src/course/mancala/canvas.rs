//! The window of a Python program, rebuilt from the log that `graphics.py` writes.

/// No board needs more, and a program that never clears should not slow the marking down.
const MOST_TEXTS: usize = 200;

/// A smaller shape is a chip or a decoration, and does not hide the text under it.
const SMALLEST_COVER: f64 = 24.0;

/// Text this near to earlier text replaces it, or is its shadow.
const SAME_PLACE: f64 = 5.0;

/// Text, by its top left corner.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Text {
    pub x: f64,
    pub y: f64,
    pub size: f64,
    pub content: String,
}

#[derive(Default)]
pub(super) struct Canvas {
    /// The width and height, once a window is open.
    pub size: Option<[f64; 2]>,
    /// What has been written, and not cleared or painted over. Tk shows it while a program waits.
    pub texts: Vec<Text>,
    /// Where there is a shape that could be a hole, and how many lines or pictures could make some.
    shapes: Vec<[f64; 4]>,
    strokes: usize,
    /// Whether the program has waited for the window to be closed.
    pub is_closed: bool,
    /// Whether the program used the other library that is called `graphics`.
    pub is_foreign: bool,
}

impl Canvas {
    /// Returns the texts of each new frame, as it was when it was shown or was about to be cleared.
    pub(super) fn draw(&mut self, log: &str) -> Vec<Vec<Text>> {
        let mut frames = vec![self.texts.clone()];
        for line in log.lines() {
            if matches!(line, "shown" | "clear") && frames.last() != Some(&self.texts) {
                frames.push(self.texts.clone());
            }
            // A line that we cannot read is a call that Tk would have refused.
            _ = self.obey(line);
        }
        frames.split_off(1)
    }

    /// Whether there is enough on it to mark out this many places. A line can part two.
    pub(super) fn has_shapes(&self, places: usize) -> bool {
        self.shapes.len() + 2 * self.strokes >= places
    }

    fn obey(&mut self, line: &str) -> Option<()> {
        let mut fields = line.splitn(5, '\t');
        let command = fields.next()?;
        let mut number = || fields.next()?.parse::<f64>().ok();
        match command {
            "size" => self.size = Some([number()?, number()?]),
            "cover" => self.cover([number()?, number()?], [number()?, number()?]),
            "text" => {
                let (x, y, size) = (number()?, number()?, number().unwrap_or_default());
                let content = fields.next()?.to_owned();
                self.write(Text {
                    x,
                    y,
                    size,
                    content,
                });
            }
            "stroke" => self.strokes += 1,
            "clear" => (self.texts, self.shapes, self.strokes) = Default::default(),
            "closed" => self.is_closed = true,
            "foreign" => self.is_foreign = true,
            _ => {}
        }
        Some(())
    }

    fn write(&mut self, text: Text) {
        (self.texts).retain(|old| (old.x - text.x).hypot(old.y - text.y) > SAME_PLACE);
        if self.texts.len() == MOST_TEXTS {
            self.texts.remove(0);
        }
        self.texts.push(text);
    }

    fn cover(&mut self, [x, y]: [f64; 2], [width, height]: [f64; 2]) {
        let hides = |text: &Text| {
            (x..=x + width).contains(&(text.x + text.size / 3.0))
                && (y..=y + height).contains(&(text.y + text.size / 2.0))
        };
        if width.min(height) >= SMALLEST_COVER {
            self.texts.retain(|text| !hides(text));
            let shape = [x, y, width, height];
            if self.shapes.len() < MOST_TEXTS && !self.shapes.contains(&shape) {
                self.shapes.push(shape);
            }
        }
    }
}
