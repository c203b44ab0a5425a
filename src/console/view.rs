//! A board as text, and as shapes for a window.

/// A colour as red, green and blue, each from 0 to 255.
pub type Colour = [u8; 3];

/// A board that is shown beside the dialogue: in a window if possible, and otherwise as text.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct View {
    text: String,
    pub(crate) picture: Option<Picture>,
}

impl View {
    /// A board as lines of text.
    pub fn new(text: impl Into<String>) -> Self {
        View {
            text: text.into(),
            picture: None,
        }
    }

    /// Adds the same board as a picture.
    pub fn with_picture(mut self, picture: Picture) -> Self {
        self.picture = Some(picture);
        self
    }

    /// The board as lines of text.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// What a window shows. Positions are `[x, y]` in pixels from the top left corner, and later
/// shapes cover earlier ones.
///
/// ```
/// use parlour::console::{Picture, View};
///
/// let mut picture = Picture::new("ONE HOLE", [100, 100], [0, 0, 0]);
/// picture.rectangle([5.0, 5.0], [90.0, 90.0], 12.0, [0, 128, 0]);
/// picture.text([50.0, 50.0], "3", 40.0, [255, 255, 255]);
/// assert_eq!(View::new("| 3 |").with_picture(picture).text(), "| 3 |");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub(crate) title: String,
    pub(crate) size: [u16; 2],
    pub(crate) background: Colour,
    pub(crate) shapes: Vec<(Shape, Colour)>,
    pub(crate) buttons: Vec<Button>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Button {
    pub corner: [f32; 2],
    pub size: [f32; 2],
    pub answer: String,
    /// The key that presses the button too.
    pub key: Option<char>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Rectangle {
        corner: [f32; 2],
        size: [f32; 2],
        rounding: f32,
    },
    Text {
        centre: [f32; 2],
        words: String,
        height: f32,
    },
}

impl Picture {
    /// An empty picture of `[width, height]` pixels.
    pub fn new(title: impl Into<String>, size: [u16; 2], background: Colour) -> Self {
        Picture {
            title: title.into(),
            size,
            background,
            shapes: Vec::new(),
            buttons: Vec::new(),
        }
    }

    /// Draws a filled rectangle from its top left corner. `rounding` is the corners' radius.
    pub fn rectangle(&mut self, corner: [f32; 2], size: [f32; 2], rounding: f32, colour: Colour) {
        let shape = Shape::Rectangle {
            corner,
            size,
            rounding,
        };
        self.shapes.push((shape, colour));
    }

    /// Makes a click in this rectangle give `answer`, as if it were typed. An answer of one
    /// character is also given by its key. Nothing is drawn.
    pub fn button(&mut self, corner: [f32; 2], size: [f32; 2], answer: &str) {
        self.button_with_key(corner, size, answer, answer.parse().ok());
    }

    /// The same with a key of its own, for a longer answer or a command such as `:undo`.
    pub(crate) fn button_with_key(
        &mut self,
        corner: [f32; 2],
        size: [f32; 2],
        answer: &str,
        key: Option<char>,
    ) {
        let answer = answer.to_owned();
        self.buttons.push(Button {
            corner,
            size,
            answer,
            key,
        });
    }

    /// Draws a filled circle.
    pub fn circle(&mut self, [x, y]: [f32; 2], radius: f32, colour: Colour) {
        self.rectangle([x - radius, y - radius], [2.0 * radius; 2], radius, colour);
    }

    /// Draws one line of text around its centre.
    pub fn text(&mut self, centre: [f32; 2], words: &str, height: f32, colour: Colour) {
        let shape = Shape::Text {
            centre,
            words: words.to_owned(),
            height,
        };
        self.shapes.push((shape, colour));
    }
}
