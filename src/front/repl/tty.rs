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

#[cfg(not(unix))]
mod system {
    use std::io::{self, Write};

    pub(in crate::front::repl) fn restore_on_signals() -> io::Result<()> {
        Ok(())
    }

    pub(in crate::front::repl) fn interrupt_editor() -> bool {
        false
    }

    pub(in crate::front::repl) fn discard_input() {}

    pub(in crate::front::repl) fn holding_keys<T>(work: impl FnOnce() -> T) -> io::Result<T> {
        Ok(work())
    }

    pub(in crate::front::repl) fn wait_for_key(note: &str, _: &dyn Fn() -> bool) -> io::Result<()> {
        writeln!(io::stdout(), "{note} (Enter)")?;
        io::stdin().read_line(&mut String::new()).map(drop)
    }
}
