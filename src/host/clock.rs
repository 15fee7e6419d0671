//! The time at the table that the campaign has not counted yet. The next public action takes it along.

use std::time::{Duration, Instant};

/// A longer silence is a closed laptop or a meal, and counts only for this much.
const LONGEST_SILENCE: Duration = Duration::from_secs(30 * 60);

pub struct PlayClock {
    last_input: Instant,
    uncounted: Duration,
}

impl PlayClock {
    pub fn new() -> Self {
        Self { last_input: Instant::now(), uncounted: Duration::ZERO }
    }

    fn elapsed(&self) -> Duration {
        self.uncounted + self.last_input.elapsed().min(LONGEST_SILENCE)
    }

    pub fn seconds(&self) -> u32 {
        u32::try_from(self.elapsed().as_secs()).unwrap_or(u32::MAX)
    }

    pub fn note_input(&mut self, running: bool) {
        self.uncounted = if running { self.elapsed() } else { Duration::ZERO };
        self.last_input = Instant::now();
    }

    pub fn counted(&mut self, seconds: u32) {
        self.uncounted = self.uncounted.saturating_sub(Duration::from_secs(seconds.into()));
    }

    /// The time until the minutes on the screen change, unless the clock has stopped by itself.
    pub fn next_minute(&self, tonight: i64) -> Option<Duration> {
        let past = (tonight.unsigned_abs() + u64::from(self.seconds())) % 60;
        (self.last_input.elapsed() < LONGEST_SILENCE).then(|| Duration::from_secs(60 - past))
    }
}
