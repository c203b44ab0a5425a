//! What the REPL needs from the terminal besides line editing.

pub(super) use system::{
    discard_input, holding_keys, interrupt_editor, restore_on_signals, wait_for_key,
};

#[cfg(unix)]
mod system {
    use std::io::{self, Write, stdin};
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::{Arc, LazyLock};

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::termios::{self, LocalModes, OptionalActions, QueueSelector, SpecialCodeIndex};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    /// False only while we are sending SIGINT to ourselves.
    static SIGINT_ENDS_US: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

    /// Makes sure that a signal which ends us in mid-prompt does not leave the terminal raw.
    pub(in crate::front::repl) fn restore_on_signals() -> io::Result<()> {
        let original = termios::tcgetattr(stdin())?;
        // In mid-prompt, SIGINT goes to rustyline instead.
        signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&SIGINT_ENDS_US))?;
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGQUIT, SIGTERM])?;
        std::thread::spawn(move || {
            for signal in &mut signals {
                _ = termios::tcsetattr(stdin(), OptionalActions::Now, &original);
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
        Ok(())
    }

    /// Ends the line that is being edited, if one is. SIGINT is the only way that rustyline has.
    /// False if that cannot be done here.
    pub(in crate::front::repl) fn interrupt_editor() -> bool {
        SIGINT_ENDS_US.store(false, Ordering::SeqCst);
        // The handler has run by the time that `raise` returns.
        let raised = signal_hook::low_level::raise(SIGINT);
        SIGINT_ENDS_US.store(true, Ordering::SeqCst);
        raised.is_ok()
    }

    pub(in crate::front::repl) fn discard_input() {
        _ = termios::tcflush(stdin(), QueueSelector::IFlush);
    }

    /// Prints `note`, then waits until a key is pressed or `give_up` says so. The key is left for
    /// whoever reads next, since it may begin a command.
    pub(in crate::front::repl) fn wait_for_key(
        note: &str,
        give_up: &dyn Fn() -> bool,
    ) -> io::Result<()> {
        holding_keys(|| {
            writeln!(io::stdout(), "{note}")?;
            let moment = Timespec {
                tv_sec: 0,
                tv_nsec: 50_000_000,
            };
            let terminal = stdin();
            let mut keyboard = [PollFd::new(&terminal, PollFlags::IN)];
            while !give_up() && poll(&mut keyboard, Some(&moment)).unwrap_or(0) == 0 {}
            Ok(())
        })?
    }

    /// Does `work` while keys, even Ctrl-C, only queue up for the next prompt.
    pub(in crate::front::repl) fn holding_keys<T>(work: impl FnOnce() -> T) -> io::Result<T> {
        let original = termios::tcgetattr(stdin())?;
        let mut single_keys = original.clone();
        single_keys.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
        single_keys.special_codes[SpecialCodeIndex::VMIN] = 1;
        termios::tcsetattr(stdin(), OptionalActions::Now, &single_keys)?;
        let done = work();
        termios::tcsetattr(stdin(), OptionalActions::Now, &original)?;
        Ok(done)
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod system {
    use std::io::{self, Write, stdin, stdout};
    use std::os::windows::io::{AsRawHandle, RawHandle};
    use std::time::Duration;

    use windows_sys::Win32::System::Console::*;

    /// Windows restores a console by itself. But an older one shows colours only once it is asked.
    pub(in crate::front::repl) fn restore_on_signals() -> io::Result<()> {
        let screen = stdout().as_raw_handle();
        // SAFETY: no memory is involved.
        unsafe { SetConsoleMode(screen, mode(screen) | ENABLE_VIRTUAL_TERMINAL_PROCESSING) };
        Ok(())
    }

    /// Ends the line that is being edited, by typing Ctrl-C for the player. That key waits in the
    /// queue until it is read, so this returns false once it is typed: there is no need to try again.
    pub(in crate::front::repl) fn interrupt_editor() -> bool {
        let keyboard = stdin().as_raw_handle();
        // Until the editor has turned this off, Ctrl-C would end us.
        if mode(keyboard) & ENABLE_PROCESSED_INPUT != 0 {
            return true;
        }
        let key = KEY_EVENT_RECORD {
            bKeyDown: true.into(),
            wRepeatCount: 1,
            wVirtualKeyCode: b'C'.into(),
            wVirtualScanCode: 0,
            uChar: KEY_EVENT_RECORD_0 { UnicodeChar: 3 },
            dwControlKeyState: LEFT_CTRL_PRESSED,
        };
        let record = INPUT_RECORD {
            EventType: KEY_EVENT as u16,
            Event: INPUT_RECORD_0 { KeyEvent: key },
        };
        // SAFETY: the pointers are to one live record, and a live count.
        unsafe { WriteConsoleInputW(keyboard, &record, 1, &mut 0) };
        false
    }

    pub(in crate::front::repl) fn discard_input() {
        // SAFETY: no memory is involved.
        unsafe { FlushConsoleInputBuffer(stdin().as_raw_handle()) };
    }

    /// Prints `note`, then waits until a key is pressed or `give_up` says so. The key is left for
    /// whoever reads next, since it may begin a command.
    pub(in crate::front::repl) fn wait_for_key(
        note: &str,
        give_up: &dyn Fn() -> bool,
    ) -> io::Result<()> {
        writeln!(stdout(), "{note}")?;
        while !give_up() && !has_key() {
            std::thread::sleep(Duration::from_millis(50));
        }
        Ok(())
    }

    /// A console echoes nothing until it is read, so keys queue up for the next prompt anyway.
    pub(in crate::front::repl) fn holding_keys<T>(work: impl FnOnce() -> T) -> io::Result<T> {
        Ok(work())
    }

    /// The queue also holds keys that were let go, and changes of focus.
    fn has_key() -> bool {
        let (mut records, mut count) = ([INPUT_RECORD::default(); 256], 0);
        // SAFETY: there is room for as many records as are asked for, and a record is read as a
        // key only if it says that it is one.
        unsafe {
            let room = records.len() as u32;
            PeekConsoleInputW(
                stdin().as_raw_handle(),
                records.as_mut_ptr(),
                room,
                &mut count,
            );
            records.iter().take(count as usize).any(|record| {
                record.EventType == KEY_EVENT as u16 && record.Event.KeyEvent.bKeyDown != 0
            })
        }
    }

    fn mode(console: RawHandle) -> CONSOLE_MODE {
        let mut mode = 0;
        // SAFETY: `mode` is a live local.
        unsafe { GetConsoleMode(console, &mut mode) };
        mode
    }
}
