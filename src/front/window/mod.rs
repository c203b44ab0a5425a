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
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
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
    shared: Arc<Mutex<Shared>>,
}

/// What the game's thread shares with the thread that reads the window's events.
#[derive(Default)]
struct Shared {
    /// The board to print if the window closes while it is needed.
    board_text: Option<String>,
    buttons: Vec<Button>,
    /// Whether the game is over, so that a key dismisses the window and is not an answer.
    awaits_dismissal: bool,
    is_dismissed: bool,
    /// The command, such as `:restart`, whose button was pressed in place of a dismissal.
    last_command: Option<String>,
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
        let (sender, opened) = mpsc::channel();
        let window = Window {
            process,
            size: picture.size,
            shared: Arc::default(),
        };
        let shared = Arc::clone(&window.shared);
        std::thread::spawn(move || {
            let lines = reports.lines().map_while(Result::ok);
            for event in lines.filter_map(|line| Event::read(&line)) {
                if matches!(event, Event::Opened) {
                    _ = sender.send(());
                }
                // The lock is let go first, because giving an answer waits for the game's thread.
                let answer = lock(&shared).take_event(&event);
                if let Some(answer) = answer {
                    on_answer(&answer);
                }
            }
            drop(sender);
            lock(&shared).is_dismissed = true;
            let board_text = lock(&shared).board_text.take();
            if let Some(text) = board_text {
                on_close(&text);
            }
        });
        opened.recv_timeout(PATIENCE).ok()?;
        Some(window)
    }

    /// Shows the view's picture. False if it has none, or the window has gone.
    pub(super) fn draw(&mut self, view: &View) -> bool {
        let (Some(picture), Some(pipe)) = (&view.picture, &mut self.process.stdin) else {
            return false;
        };
        lock(&self.shared).buttons.clone_from(&picture.buttons);
        let frame = raster::pixels(picture, self.size);
        let is_drawn = frame.is_some_and(|frame| pipe.write_all(&frame).is_ok());
        lock(&self.shared).board_text = is_drawn.then(|| view.text().to_owned());
        is_drawn
    }

    /// Prepares to wait for [`was_dismissed`](Self::was_dismissed). False if the window has gone
    /// already.
    pub(super) fn await_dismissal(&self) -> bool {
        let mut shared = lock(&self.shared);
        shared.board_text = None;
        shared.awaits_dismissal = true;
        !shared.is_dismissed
    }

    /// Whether a key or a command's button has been pressed in the window, or it has been closed.
    pub(super) fn was_dismissed(&self) -> bool {
        let shared = lock(&self.shared);
        shared.is_dismissed || shared.last_command.is_some()
    }

    /// Ends the wait for a dismissal, and returns the command that was pressed, if one was.
    pub(super) fn take_command(&self) -> Option<String> {
        let mut shared = lock(&self.shared);
        shared.awaits_dismissal = false;
        shared.last_command.take()
    }
}

impl Shared {
    /// Returns the answer that the event gives to the game, if any.
    fn take_event(&mut self, event: &Event) -> Option<String> {
        let answer = self
            .pressed_button(event)
            .map(|button| button.answer.clone());
        if !self.awaits_dismissal {
            return answer;
        }
        match answer.filter(|answer| answer.starts_with(':')) {
            Some(command) => self.last_command = Some(command),
            None => self.is_dismissed |= matches!(event, Event::Key | Event::Typed(_)),
        }
        None
    }

    /// The topmost button that the event presses.
    fn pressed_button(&self, event: &Event) -> Option<&Button> {
        self.buttons.iter().rfind(|button| match *event {
            Event::Typed(typed) => (button.key).is_some_and(|key| key.eq_ignore_ascii_case(&typed)),
            Event::Click(spot) => (0..2)
                .all(|axis| (0.0..button.size[axis]).contains(&(spot[axis] - button.corner[axis]))),
            Event::Opened | Event::Key => false,
        })
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Drop for Window {
    fn drop(&mut self) {
        lock(&self.shared).board_text = None;
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
