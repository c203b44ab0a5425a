//! The process that owns the window. It reads frames on stdin, and reports events on stdout.

use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, TryRecvError};

use minifb::{KeyRepeat, Window, WindowOptions};

use crate::front::failure::Outcome;

/// The line that reports the window's opening, and then each key press.
pub(super) const EVENT: &str = "window event";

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
    writeln!(io::stdout(), "{EVENT}")?;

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
        // Drawing every time also repairs whatever another window has covered.
        (window.update_with_buffer(&pixels, width, height)).map_err(io::Error::other)?;
        if !window.get_keys_pressed(KeyRepeat::No).is_empty() {
            writeln!(io::stdout(), "{EVENT}")?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
