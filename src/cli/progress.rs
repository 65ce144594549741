//! A progress bar on a terminal, for work that turns out to be long.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// The bar is taken off the screen when this is dropped.
pub struct ProgressDisplay(Option<ProgressBar>);

impl ProgressDisplay {
    pub fn hidden() -> Self {
        Self(None)
    }

    pub fn start() -> Self {
        Self::with_template("{spinner} [{wide_bar}] {bytes} written")
    }

    pub fn of_samples() -> Self {
        Self::with_template("{spinner} [{wide_bar}] {human_pos} samples run, {eta} left")
    }

    /// For work that cannot know how often it will run the samples.
    pub fn of_runs() -> Self {
        Self::with_template("{spinner} {human_pos} runs in {elapsed}")
    }

    fn with_template(template: &str) -> Self {
        if !io::stderr().is_terminal() {
            return Self::hidden();
        }
        let style = ProgressStyle::with_template(template);
        let bar = ProgressBar::hidden()
            .with_style(style.unwrap_or(ProgressStyle::default_bar()).progress_chars("=> "));
        bar.set_length(u64::MAX);
        let waiting = bar.downgrade();
        thread::spawn(move || {
            thread::sleep(DELAY);
            if let Some(bar) = waiting.upgrade().filter(|bar| !bar.is_finished()) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(TICK);
            }
        });
        Self(Some(bar))
    }

    /// A function that takes the amount that is done and the amount in all.
    pub fn reporter(&self) -> impl Fn(u64, u64) + Send + Sync + 'static {
        let bar = self.0.clone();
        move |done, total| {
            if let Some(bar) = &bar {
                bar.set_length(total);
                bar.set_position(done);
            }
        }
    }

    pub fn cancel_if_output_is_terminal(&self) {
        if let Some(bar) = &self.0
            && io::stdout().is_terminal()
        {
            bar.finish_and_clear();
        }
    }

    /// Prints a warning with the bar out of its way.
    pub fn warn(&self, warning: impl Display) {
        // A warning that cannot be shown is no reason to stop.
        let print = || _ = writeln!(io::stderr(), "warning: {warning}");
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for ProgressDisplay {
    fn drop(&mut self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}
