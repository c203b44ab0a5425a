//! The window of a Python program, rebuilt from the log that `graphics.py` writes.

/// No board needs more, and a program that never clears should not slow the marking down.
const MOST_TEXTS: usize = 200;

/// A smaller shape is a chip or a decoration, and does not hide the text under it.
const SMALLEST_COVER: f64 = 24.0;

/// Text this near to earlier text replaces it, or is its shadow.
const SAME_PLACE: f64 = 5.0;

/// A piece of text in the window, placed by its top left corner.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct DrawnText {
    pub x: f64,
    pub y: f64,
    pub size: f64,
    pub content: String,
}

/// What a window holds at one moment, as far as marking cares.
#[derive(Default)]
pub(super) struct Canvas {
    /// The width and height, once a window is open.
    pub size: Option<[f64; 2]>,
    /// What has been written, and not cleared or painted over. Tk shows it while a program waits.
    pub texts: Vec<DrawnText>,
    /// The x, y, width and height of each shape that is large enough to be a hole.
    shapes: Vec<[f64; 4]>,
    /// How many lines and pictures there are, since those too can mark out holes.
    strokes: usize,
    /// Whether the program has waited for the window to be closed.
    pub is_closed: bool,
    /// Whether the program used the other library that is called `graphics`.
    pub uses_other_library: bool,
}

impl Canvas {
    /// Carries out a piece of the log. Returns the texts of each new frame, as it was when it was
    /// shown or was about to be cleared.
    pub(super) fn draw(&mut self, log: &str) -> Vec<Vec<DrawnText>> {
        let mut frames = vec![self.texts.clone()];
        for line in log.lines() {
            if matches!(line, "shown" | "clear") && frames.last() != Some(&self.texts) {
                frames.push(self.texts.clone());
            }
            // A line that we cannot read is a call that Tk would have refused.
            _ = self.apply(line);
        }
        frames.split_off(1)
    }

    /// Whether there is enough on it to mark out this many places. One line can separate two.
    pub(super) fn has_shapes(&self, places: usize) -> bool {
        self.shapes.len() + 2 * self.strokes >= places
    }

    /// Carries out one line of the log: a command and its arguments, with tabs between them.
    fn apply(&mut self, line: &str) -> Option<()> {
        let mut fields = line.splitn(5, '\t');
        let command = fields.next()?;
        let mut number = || fields.next()?.parse::<f64>().ok();
        match command {
            "size" => self.size = Some([number()?, number()?]),
            "cover" => self.cover([number()?, number()?], [number()?, number()?]),
            "text" => {
                let (x, y, size) = (number()?, number()?, number().unwrap_or_default());
                let content = fields.next()?.to_owned();
                self.write(DrawnText {
                    x,
                    y,
                    size,
                    content,
                });
            }
            "stroke" => self.strokes += 1,
            "clear" => (self.texts, self.shapes, self.strokes) = Default::default(),
            "closed" => self.is_closed = true,
            "foreign" => self.uses_other_library = true,
            _ => {}
        }
        Some(())
    }

    fn write(&mut self, text: DrawnText) {
        (self.texts).retain(|old| (old.x - text.x).hypot(old.y - text.y) > SAME_PLACE);
        if self.texts.len() == MOST_TEXTS {
            self.texts.remove(0);
        }
        self.texts.push(text);
    }

    /// Paints a filled shape, which hides any text under it.
    fn cover(&mut self, [x, y]: [f64; 2], [width, height]: [f64; 2]) {
        let hides = |text: &DrawnText| {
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
