//! A game's window.
//!
//! The window is a second copy of this program, which is sent finished frames through a pipe. Xlib
//! ends a whole process when its window is killed or its display is lost, and macOS wants a window
//! on the main thread; this way neither troubles the game. It also cannot outlive us: it ends
//! when the pipe does.

mod event;
mod raster;
mod server;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(super) use server::{Frame, serve};

use crate::console::{Button, Picture, View};
use event::Event;

/// The hidden command that the second copy is given.
pub(super) const COMMAND: &str = "internal-window";

/// How long a display may take to answer before the board is shown as text instead.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Window {
    process: Child,
    size: [u16; 2],
    /// One message when the window has opened, and then one for each key pressed in it.
    events: Receiver<()>,
    /// The board to print if the window closes while it is needed.
    board_text: Arc<Mutex<Option<String>>>,
    buttons: Arc<Mutex<Vec<Button>>>,
}

impl Window {
    /// Opens a window of the picture's size and title, if there is a display. If the player closes
    /// it, `on_close` is given the last board as text. `on_answer` is given the answer of each
    /// button that is pressed.
    pub(super) fn open(
        picture: &Picture,
        on_answer: impl Fn(&str) + Send + 'static,
        on_close: impl FnOnce(&str) + Send + 'static,
    ) -> Option<Self> {
        let mut command = Command::new(std::env::current_exe().ok()?);
        command.args([COMMAND, "--", &picture.title]);
        command.args(picture.size.map(|pixels| pixels.to_string()));
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.stderr(Stdio::null()).spawn().ok()?;

        let reports = BufReader::new(process.stdout.take()?);
        let (sender, events) = mpsc::channel();
        let window = Window {
            process,
            size: picture.size,
            events,
            board_text: Arc::default(),
            buttons: Arc::default(),
        };
        let board_text = Arc::clone(&window.board_text);
        let buttons = Arc::clone(&window.buttons);
        std::thread::spawn(move || {
            let lines = reports.lines().map_while(Result::ok);
            for event in lines.filter_map(|line| Event::read(&line)) {
                if matches!(event, Event::Opened | Event::Key) {
                    _ = sender.send(());
                } else if let Some(answer) = answer_of(&event, &buttons) {
                    on_answer(&answer);
                }
            }
            drop(sender);
            if let Some(text) = board_text.lock().ok().and_then(|mut text| text.take()) {
                on_close(&text);
            }
        });
        window.events.recv_timeout(PATIENCE).ok()?;
        Some(window)
    }

    /// Shows the view's picture. False if it has none, or the window has gone.
    pub(super) fn draw(&mut self, view: &View) -> bool {
        let (Some(picture), Some(pipe)) = (&view.picture, &mut self.process.stdin) else {
            return false;
        };
        if let Ok(mut buttons) = self.buttons.lock() {
            buttons.clone_from(&picture.buttons);
        }
        let frame = raster::pixels(picture, self.size);
        let is_drawn = frame.is_some_and(|frame| pipe.write_all(&frame).is_ok());
        self.set_board_text(is_drawn.then(|| view.text().to_owned()));
        is_drawn
    }

    /// Prepares to wait for [`was_dismissed`](Self::was_dismissed), forgetting earlier keys.
    /// False if the window has gone already.
    pub(super) fn await_dismissal(&self) -> bool {
        self.set_board_text(None);
        self.events.try_iter().for_each(drop);
        !self.was_dismissed()
    }

    /// Whether a key has been pressed in the window, or it has been closed.
    pub(super) fn was_dismissed(&self) -> bool {
        self.events.try_recv() != Err(TryRecvError::Empty)
    }

    fn set_board_text(&self, text: Option<String>) {
        if let Ok(mut board_text) = self.board_text.lock() {
            *board_text = text;
        }
    }
}

/// The answer of the topmost button that the event presses.
fn answer_of(event: &Event, buttons: &Mutex<Vec<Button>>) -> Option<String> {
    let is_pressed = |button: &&Button| match *event {
        Event::Typed(key) => button.answer.eq_ignore_ascii_case(&key.to_string()),
        Event::Click(spot) => (0..2)
            .all(|axis| (0.0..button.size[axis]).contains(&(spot[axis] - button.corner[axis]))),
        Event::Opened | Event::Key => false,
    };
    Some(
        buttons
            .lock()
            .ok()?
            .iter()
            .rfind(is_pressed)?
            .answer
            .clone(),
    )
}

impl Drop for Window {
    fn drop(&mut self) {
        self.set_board_text(None);
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
