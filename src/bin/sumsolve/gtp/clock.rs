//! One player's clock: a main time, and then periods for so many stones each (Canadian byo-yomi).

use std::time::Duration;

/// Kept in hand for the way to the controller and back.
const RESERVE: Duration = Duration::from_millis(200);

/// A time as the protocol gives it. An engine keeps a reserve too, so it is not told a second less for want of that
/// much; and no time at all would mean something else.
pub fn whole_seconds(time: Duration) -> u64 {
    time.saturating_add(RESERVE).as_secs().max(1)
}

/// The arguments of `time_settings`.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub main: Duration,
    pub period: Duration,
    pub stones: u32,
}

#[derive(Clone, Copy)]
pub struct Clock {
    settings: Settings,
    pub left: Duration,
    /// The stones that are due in this period, or 0 in the main time.
    pub stones: u32,
}

impl Clock {
    /// At the start of a game. `None` for settings that mean no limit: periods without stones, or no time at all.
    pub fn start(settings: Settings) -> Option<Self> {
        let is_limited = if settings.period.is_zero() { !settings.main.is_zero() } else { settings.stones > 0 };
        is_limited.then(|| Clock::showing(settings, settings.main, 0))
    }

    pub fn showing(settings: Settings, left: Duration, stones: u32) -> Self {
        let clock = Clock { settings, left, stones };
        if left.is_zero() && stones == 0 { clock.next_period().unwrap_or(clock) } else { clock }
    }

    fn next_period(self) -> Option<Self> {
        let Settings { period, stones, .. } = self.settings;
        (!period.is_zero() && stones > 0).then_some(Clock { left: period, stones, ..self })
    }

    /// The clock while a move is being thought about.
    pub fn less(self, spent: Duration) -> Self {
        match self.next_period() {
            Some(period) if self.stones == 0 && spent >= self.left => period.less(spent - self.left),
            _ => Clock { left: self.left.saturating_sub(spent), ..self },
        }
    }

    /// The clock after a move that took this long.
    pub fn after_move(self, spent: Duration) -> Self {
        match self.less(spent) {
            clock @ Clock { stones: 1, .. } => clock.next_period().unwrap_or(clock),
            clock => Clock { stones: clock.stones.saturating_sub(1), ..clock },
        }
    }

    /// The longest that the next move can take without a loss on time.
    pub fn most(self) -> Duration {
        let period = self.next_period().filter(|_| self.stones == 0);
        self.left.saturating_add(period.map_or(Duration::ZERO, |period| period.left))
    }

    /// The time for the next move of a player who has so many legal moves. In NoGo a point that is illegal stays so, and
    /// she gets about half of the others.
    pub fn share(self, legal_moves: usize) -> Duration {
        let spare = self.left.saturating_sub(RESERVE.min(self.left / 2));
        match self.stones {
            0 => {
                let in_periods = self.next_period().map_or(Duration::ZERO, |period| period.share(legal_moves));
                (spare / (legal_moves as u32 / 2 + 2)).max(in_periods)
            }
            stones => spare / stones,
        }
    }
}
