//! Each thing that can be wrong: when it is found, and what is said of it.

use serde::Serialize;

use super::hitches::{Hitch, steady_interval};
use super::median;
use super::motion::{Step, Unevenness, steps};
use super::refresh::{Shortfall, shortfall};
use crate::lab::capture::{Capture, Detail};
use crate::play::Steadiness;
use crate::text::{counted, short};
use crate::timing::TickRate;

/// A hitch throws out the frames around it, until the queue to the display has filled again.
const FRAMES_AFTER_A_HITCH: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Hitches,
    Dropped,
    AnimationError,
    BelowRefresh,
    TickMismatch,
    Sampled,
    Smooth,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub kind: Kind,
    /// What is wrong, the evidence, and the cure.
    pub text: String,
    /// What findings are ranked by: the sum of the squares of the milliseconds that frames are
    /// out, since one large error is seen more than many small ones.
    #[serde(skip)]
    harm: f64,
}

pub(super) fn sampled(capture: &Capture, cure: &str) -> Finding {
    let text = format!(
        "This file cannot show a stutter: it holds {} over {} s, and not every frame. {cure}.",
        counted(capture.frames.len(), "sample"),
        short(capture.seconds(), 1),
    );
    Finding { kind: Kind::Sampled, text, harm: 0.0 }
}

pub(super) struct Evidence<'a> {
    capture: &'a Capture,
    hitches: &'a [Hitch],
    refresh_hz: Option<f64>,
    shortfall: Option<Shortfall>,
    /// For each frame, whether a hitch accounts for anything that is wrong with it.
    near_hitch: Vec<bool>,
}

impl<'a> Evidence<'a> {
    pub fn new(capture: &'a Capture, hitches: &'a [Hitch], refresh_hz: Option<f64>) -> Self {
        let frames = capture.frames.len();
        let mut near_hitch = vec![false; frames];
        // Hitches this common are the way the game runs, and excuse nothing.
        if hitches.len() < 3 || 20 * hitches.len() < frames {
            for &Hitch { frame, .. } in hitches {
                let end = (frame + 1 + FRAMES_AFTER_A_HITCH).min(frames);
                near_hitch[frame.saturating_sub(1)..end].fill(true);
            }
        }
        let shortfall = refresh_hz.and_then(|hz| shortfall(&capture.frames, hitches, hz));
        Self { capture, hitches, refresh_hz, shortfall, near_hitch }
    }

    /// Worst first, and whether blending would help if none of them says so.
    pub fn findings(&self, tick_rate: Option<TickRate>) -> (Vec<Finding>, Option<String>) {
        let mut blended = Unevenness::default();
        for step in self.calm_steps() {
            blended.add(step, step.simulated_ms(), step.animation_error_ms());
        }
        let found = [self.hitches(), self.dropped(), self.uneven(&blended), self.below_refresh()];
        let mut findings: Vec<Finding> = found.into_iter().flatten().collect();
        let mismatch = tick_rate.and_then(|rate| self.tick_mismatch(rate, &blended));
        let blending = match (findings.is_empty(), &mismatch, tick_rate) {
            (true, Some(_), _) => None,
            (false, Some(_), _) => Some("Blending would cure only the stutter from ticks.".into()),
            (_, None, Some(rate)) => Some(format!(
                "Blending would not help: {} ticks a second add no stutter to these frames.",
                rate.hz()
            )),
            (false, None, None) => Some(
                "Blending would not help with this: it cannot change when frames arrive. If the \
                 game has fixed ticks, --tick-rate HZ checks whether they add more."
                    .into(),
            ),
            (true, None, None) => Some(
                "If it still stutters, suspect fixed ticks drawn without blending, which no \
                 capture shows: --tick-rate HZ checks that."
                    .into(),
            ),
        };
        findings.extend(mismatch);
        findings.sort_by(|a, b| b.harm.total_cmp(&a.harm));
        if findings.is_empty() {
            findings.push(self.smooth());
        }
        (findings, blending)
    }

    fn calm_steps(&self) -> impl Iterator<Item = Step> {
        steps(self.capture).filter(|step| !self.near_hitch[step.frame])
    }

    fn frames_a_second(&self) -> f64 {
        self.capture.frames.len() as f64 / self.capture.seconds()
    }

    fn hitches(&self) -> Option<Finding> {
        let worst = self.hitches.iter().rev().max_by(|a, b| a.ms.total_cmp(&b.ms))?;
        let (ms, at, usual) = (short(worst.ms, 0), short(worst.at, 1), short(worst.usual_ms, 1));
        let interval = steady_interval(self.hitches, &self.capture.frames);
        let evidence = match (self.hitches.len(), interval) {
            (1, _) => {
                format!("1 hitch: a frame took {ms} ms at {at} s, among frames of {usual} ms.")
            }
            (count, interval) => {
                let pattern = match interval {
                    Some(seconds) => format!("which recur every {} s", short(seconds, 2)),
                    None => "at no steady interval".into(),
                };
                format!(
                    "{count} hitches, {pattern}: the worst frame took {ms} ms at {at} s, among \
                     frames of {usual} ms."
                )
            }
        };
        let mut ratios: Vec<f64> = self.hitches.iter().map(|it| it.ms / it.usual_ms).collect();
        let cure = if self.shortfall.is_some() && median(&mut ratios) < 2.5 && ratios.len() > 5 {
            "Most are a frame that just missed its turn, so they should go with a cheaper frame."
        } else if interval.is_some() {
            "Look for work on a timer, such as garbage collection, autosave or polling, and spread \
             it over frames or move it to a thread."
        } else {
            "Profile what the game does at that moment: loading and compiling shaders are the usual \
             causes, and can be done beforehand."
        };
        let harm = self.hitches.iter().map(|hitch| (hitch.ms - hitch.usual_ms).powi(2)).sum();
        Some(Finding { kind: Kind::Hitches, text: format!("{evidence} {cure}"), harm })
    }

    fn dropped(&self) -> Option<Finding> {
        let (dropped, frames) = (self.capture.dropped()?, &self.capture.frames);
        if 100 * dropped <= frames.len() {
            return None;
        }
        let made = self.frames_a_second();
        let cure = match self.refresh_hz {
            _ if dropped == frames.len() => "Capture again with the game's window in view.".into(),
            Some(hz) if made > 1.005 * hz => format!(
                "The game makes {} a second and the display shows {}, so turn on vsync.",
                short(made, 0),
                short(hz, 0)
            ),
            _ => "A newer frame replaced each before its turn, so turn on vsync.".to_owned(),
        };
        let percent = short(100.0 * dropped as f64 / frames.len() as f64, 0);
        let text = format!(
            "{dropped} of {} ({percent}%) were drawn and never shown. {cure}",
            counted(frames.len(), "frame")
        );
        let lost = frames.iter().filter(|frame| frame.shown_ms.is_none());
        Some(Finding { kind: Kind::Dropped, text, harm: lost.map(|frame| frame.ms.powi(2)).sum() })
    }

    fn uneven(&self, blended: &Unevenness) -> Option<Finding> {
        if !blended.can_be_seen() {
            return None;
        }
        let shown = self.capture.frames.len() - self.capture.dropped().unwrap_or(0);
        let cure = match self.refresh_hz {
            Some(hz)
                if (shown as f64 / self.capture.seconds() / hz - 1.0).abs() < 0.005
                    && self.frames_a_second() < 1.005 * hz =>
            {
                format!(
                    "The display is steady and the game's clock is not: round each frame's time to \
                 whole refreshes of {} ms.",
                    short(1000.0 / hz, 2)
                )
            }
            Some(hz) => format!(
                "Lock the game to the display with vsync, at {} frames a second or a whole \
                 fraction of that, or use variable refresh.",
                short(hz, 0)
            ),
            None => "Cap the frame rate a little below what the game can hold, so that every \
                     frame takes as long to reach the display."
                .to_owned(),
        };
        let text = format!(
            "Motion is uneven ({}% judder): {} shown at other intervals than simulated for, by up \
             to {} ms. {cure}",
            short(blended.judder_percent(), 0),
            match blended.visible {
                1 => "1 frame was".to_owned(),
                count => format!("{count} frames were"),
            },
            short(blended.worst_ms, 1),
        );
        Some(Finding { kind: Kind::AnimationError, text, harm: blended.harm })
    }

    fn below_refresh(&self) -> Option<Finding> {
        let (Shortfall { from_ms, ms, frames }, hz) = (self.shortfall?, self.refresh_hz?);
        let (mean_ms, period) = (ms / f64::from(frames), 1000.0 / hz);
        let when = if ms > 0.9 * self.capture.length_ms {
            "throughout".to_owned()
        } else {
            format!(
                "for {} s in all, first at {} s",
                short(ms / 1000.0, 1),
                short(from_ms / 1000.0, 1)
            )
        };
        let held = (mean_ms / period - 0.02).ceil().max(2.0);
        let text = format!(
            "The game is slower than the {} Hz display: {} frames a second {when}. Bring a frame \
             from {} ms to under {}, or use variable refresh, or settle for an even {}.",
            short(hz, 0),
            short(1000.0 / mean_ms, 0),
            short(mean_ms, 1),
            short(period, 1),
            short(hz / held, 0),
        );
        // A low rate is noticed far less than an uneven one.
        let harm = f64::from(frames) * ((mean_ms - period) / 4.0).powi(2);
        Some(Finding { kind: Kind::BelowRefresh, text, harm })
    }

    /// Draws these frames from the latest tick, as a game that does not blend would.
    fn tick_mismatch(&self, rate: TickRate, blended: &Unevenness) -> Option<Finding> {
        let tick_ms = 1000.0 / f64::from(rate.hz());
        // Where ticks fall among the frames is not in the file. Exactly on them, the least noise
        // would make a stutter of ticks that do fit.
        let ticks_by = |ms: f64| (ms / tick_ms + 0.25) as i64;
        let mut latest = Unevenness::default();
        for step in self.calm_steps() {
            let ticks = ticks_by(step.starts_ms[1]) - ticks_by(step.starts_ms[0]);
            let drawn_ms = ticks as f64 * tick_ms;
            latest.add(step, drawn_ms, drawn_ms - step.simulated_ms());
        }
        let (without, with) = (latest.judder_percent(), blended.judder_percent());
        if !latest.can_be_seen() || without < with + Steadiness::SMOOTH_PERCENT {
            return None;
        }
        let left = match with < Steadiness::SMOOTH_PERCENT {
            true => "none".to_owned(),
            false => format!("{}%", short(with, 0)),
        };
        let text = format!(
            "Without blending, {} ticks a second stutter on these frames ({}% judder), because \
             frames get unequal numbers of ticks. Blend the last two ticks when drawing \
             (interpolation), which leaves {left}.",
            rate.hz(),
            short(without, 0),
        );
        Some(Finding { kind: Kind::TickMismatch, text, harm: latest.harm })
    }

    fn smooth(&self) -> Finding {
        let shown = match self.capture.detail {
            Detail::DisplayTimes => {
                ", and frames were shown at the intervals they were simulated for"
            }
            _ => " in the times between frames, which are all that this file has",
        };
        let rate = short(self.frames_a_second(), 0);
        let text = format!("Smooth, at {rate} frames a second: no hitches{shown}.");
        Finding { kind: Kind::Smooth, text, harm: 0.0 }
    }
}
