//! The process that owns the window. It reads frames on stdin, and reports events on stdout.

use std::cell::Cell;
use std::io::{self, Read};
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::mpsc::{self, TryRecvError};

use minifb::{InputCallback, Key, MouseButton, MouseMode, Window, WindowOptions};

use super::event::Event;
use crate::front::failure::Outcome;

#[derive(clap::Args)]
pub(crate) struct Frame {
    title: String,
    width: usize,
    height: usize,
}

pub(crate) fn serve(frame: &Frame) -> Outcome {
    let Frame { width, height, .. } = *frame;
    let window = Window::new(&frame.title, width, height, WindowOptions::default());
    let mut window = window.map_err(io::Error::other)?;
    window.set_target_fps(30);
    let keyboard = Keyboard::default();
    let has_unreported_key = Rc::clone(&keyboard.has_unreported_key);
    window.set_input_callback(Box::new(keyboard));
    // If this fails, the loop below still sees any click that lasts for a frame.
    #[cfg(all(unix, not(target_os = "macos")))]
    let _ = super::x11::report_clicks(&window);
    Event::Opened.report();

    let (sender, frames) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = vec![0; 4 * width * height];
        while io::stdin().read_exact(&mut bytes).is_ok() {
            let pixel =
                |&[red, green, blue, _]: &[u8; 4]| u32::from_be_bytes([0, red, green, blue]);
            _ = sender.send(bytes.as_chunks().0.iter().map(pixel).collect());
        }
    });
    let mut pixels: Vec<u32> = vec![0; width * height];
    while window.is_open() {
        match frames.try_recv() {
            Ok(next) => pixels = frames.try_iter().last().unwrap_or(next),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => break,
        }
        let was_down = window.get_mouse_down(MouseButton::Left);
        // Drawing every time also repairs whatever another window has covered.
        (window.update_with_buffer(&pixels, width, height)).map_err(io::Error::other)?;
        if has_unreported_key.take() {
            Event::Key.report();
        }
        if window.get_mouse_down(MouseButton::Left)
            && !was_down
            && let Some(spot) = window.get_mouse_pos(MouseMode::Discard)
        {
            Event::Click(spot.into()).report();
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Reports each key once, however long it is held.
#[derive(Default)]
struct Keyboard {
    held: Option<Key>,
    is_repeating: bool,
    /// A key goes down before its character is known, so it is reported as `Event::Key` only if
    /// no character has followed by the end of the frame.
    has_unreported_key: Rc<Cell<bool>>,
}

impl InputCallback for Keyboard {
    fn set_key_state(&mut self, key: Key, is_down: bool) {
        self.is_repeating = is_down && self.held == Some(key);
        self.held = is_down.then_some(key);
        if is_down && !self.is_repeating {
            self.has_unreported_key.set(true);
        }
    }

    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code).filter(|_| !self.is_repeating) {
            self.has_unreported_key.set(false);
            Event::Typed(character).report();
        }
    }
}
