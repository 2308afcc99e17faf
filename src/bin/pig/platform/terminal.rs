//! The real terminal: taking it over, and putting it back whatever happens.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
use std::time::Duration;

use crossterm::cursor::{Hide, Show};
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::execute;
use crossterm::style::ResetColor;
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::layout::Rect;
use rustix::process::{Signal, getpgrp, getpid, getsid, kill_current_process_group, kill_process};
use rustix::termios::{LocalModes, tcgetattr, tcgetpgrp, tcgetwinsize};

/// Whose the terminal is. The signal thread and the event loop can both reach for it at once.
static STATE: AtomicU8 = AtomicU8::new(FREE);
const FREE: u8 = 0;
const TAKEN: u8 = 1;
const FREE_FOR_GOOD: u8 = 2;

pub fn take() -> io::Result<()> {
    // After `pig &` or `bg`, wait for `fg`. A `kill` wakes us too, and needs a moment to act.
    let is_behind = || tcgetpgrp(io::stdin()).is_ok_and(|front| front != getpgrp());
    while is_behind() {
        std::thread::sleep(Duration::from_millis(100));
        if is_behind() {
            kill_process(getpid(), Signal::STOP)?;
        }
    }
    while STATE.compare_exchange(FREE, TAKEN, SeqCst, SeqCst) == Err(FREE_FOR_GOOD) {
        // Another thread is ending the program.
        std::thread::park();
    }
    enable_raw_mode()?;
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        EnableBracketedPaste,
        Hide
    )
}

/// After a SIGSTOP, which cannot be caught, the shell may have put its own settings back.
pub fn take_again() -> io::Result<()> {
    if tcgetattr(io::stdin())?
        .local_modes
        .contains(LocalModes::ICANON)
    {
        disable_raw_mode()?;
        take()?;
    }
    Ok(())
}

/// If the terminal is as it was, keeps it so and returns true: the program may end at once.
pub fn keep_free() -> bool {
    STATE
        .compare_exchange(FREE, FREE_FOR_GOOD, SeqCst, SeqCst)
        .is_ok()
}

/// Errors are ignored: they mean that the terminal is gone, and there is nowhere to report them.
pub fn restore() {
    if STATE.load(SeqCst) == TAKEN {
        restore_input();
        let _ = execute!(
            io::stdout(),
            ResetColor,
            DisableBracketedPaste,
            LeaveAlternateScreen,
            Show
        );
        STATE.store(FREE, SeqCst);
    }
}

/// The part of [`restore`] that needs no writing, and so works on a link that has stalled.
pub fn restore_input() {
    let _ = disable_raw_mode();
}

/// Puts the terminal back before color-eyre reports a panic, on whichever thread it happens.
pub fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
        std::process::exit(1);
    }));
}

pub fn write(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes)?;
    stdout.flush()
}

/// The window's size. Serial lines and some SSH clients report 0.
pub fn window() -> Rect {
    let size = tcgetwinsize(io::stdout()).map_or((0, 0), |size| (size.ws_col, size.ws_row));
    // Every cell costs memory, so a size beyond any real window is not believed.
    let believed = |reported: u16, usual, most| {
        if reported == 0 {
            usual
        } else {
            reported.min(most)
        }
    };
    Rect::new(0, 0, believed(size.0, 80, 1000), believed(size.1, 24, 300))
}

/// Whether a shell is there to bring us back. Under `ssh -t host pig` there is none.
pub fn has_job_control() -> bool {
    getsid(None).is_ok_and(|leader| leader != getpgrp())
}

/// Does what Ctrl-Z does outside raw mode: stops the whole job, a script that started us included.
pub fn suspend_job() -> io::Result<()> {
    step_aside(|| kill_current_process_group(Signal::STOP))
}

pub fn suspend() -> io::Result<()> {
    step_aside(|| kill_process(getpid(), Signal::STOP))
}

fn step_aside(stop: fn() -> rustix::io::Result<()>) -> io::Result<()> {
    restore();
    stop()?;
    take()
}
