//! What each command does to the game and the interface.

use super::command::{Command, Effect, Leaving};
use super::state::State;
use crate::level::Bundled;
use crate::play::{BlindTest, Game, Monitor};
use crate::timing::LoopKind;

pub(super) const SLOWDOWNS: [f64; 5] = [1.0, 2.0, 4.0, 8.0, 16.0];

impl State {
    /// Returns whatever the platform has to do for the command.
    pub fn obey(&mut self, command: Command, game: &mut Game) -> Option<Effect> {
        use Command::*;
        match command {
            NextLoop | LowerRefresh | HigherRefresh | Compare | SlowMotion | Step
                if self.is_blind() =>
            {
                self.notify("Not during the blind test. Esc ends it.");
            }
            Restart => game.restart(),
            Pause => game.set_paused(!game.is_paused()),
            Step => game.step(),
            Panel => self.panel ^= true,
            Help => self.help ^= true,
            Close => self.close_topmost(game),
            Continue => return self.carry_on(game),
            Fullscreen => return Some(Effect::Fullscreen),

            NextLoop => next_loop(game),
            LowerRefresh | HigherRefresh => change_refresh(game, command == HigherRefresh),
            Compare => {
                self.end_blind_test(game);
                game.toggle_comparing();
            }
            SetPanes(specs) => game.set_panes(&specs),
            SlowMotion => {
                let slower = SLOWDOWNS.into_iter().find(|&slower| slower > game.clock.slowdown);
                game.clock.slowdown = slower.unwrap_or(1.0);
            }
            SetSlowdown(slowdown) => game.clock.slowdown = slowdown,
            SetSmoothing(smoothing) => game.clock.smoothing = smoothing,
            SetWandering(wandering) => game.wandering = wandering,
            SetLink(settings) => game.set_link(settings),
            Hitch => game.clock.hitch(),

            StartBlindTest => {
                self.end_blind_test(game);
                self.blind = Some(BlindTest::start(game, self.blind_attempts));
                self.blind_attempts += 1;
            }
            Slot(slot) => self.blind.iter_mut().for_each(|test| test.play(game, slot)),
            EndBlindTest => self.end_blind_test(game),

            Flip if game.tuner().unsaved().is_empty() => self
                .notify("Nothing to flip: the values are the saved ones. Tab opens the sliders."),
            Flip => game.tune(|tuner| tuner.showing_saved ^= true),
            BeginEdit => game.tune(|tuner| tuner.checkpoint()),
            Slide(values) => game.tune(|tuner| {
                values.into_iter().for_each(|(constant, value)| tuner.slide(constant, value))
            }),
            PreviewPreset(preset) => game.tune(|tuner| tuner.adopt_movement(&preset.tuning())),
            ResetTuning => game.tune(|tuner| tuner.reset()),
            Undo => game.tune(|tuner| tuner.undo()),

            Save => return self.save(None, game),
            SaveAndLeave(leaving) => return self.save(Some(leaving), game),
            // Asked twice, it is meant. The values are still printed on the way out.
            Quit if self.leaving == Some(Leaving::Quit) => return Some(Effect::Quit),
            Quit => return self.leave(Leaving::Quit, game),
            Leave(leaving) => return self.leave(leaving, game),
            DiscardAndLeave(leaving) => return self.leave_now(leaving),
        }
        None
    }

    fn carry_on(&mut self, game: &mut Game) -> Option<Effect> {
        if self.is_blind() {
            self.blind.iter_mut().for_each(|test| test.answer(game, test.slot));
        } else if game.world().progress.finished_at.is_some() {
            match Bundled::of(&game.tuner().file) {
                Some(level) => return self.leave(Leaving::For(level.next()), game),
                None => game.restart(),
            }
        }
        None
    }

    fn close_topmost(&mut self, game: &mut Game) {
        let closed = self.leaving.take().is_some()
            || std::mem::take(&mut self.help)
            || self.failure.take().is_some();
        if closed {
            return;
        }
        if self.blind.is_some() {
            self.end_blind_test(game);
        } else if !std::mem::take(&mut self.panel) {
            self.result_closed = true;
        }
    }

    fn end_blind_test(&mut self, game: &mut Game) {
        if let Some(test) = self.blind.take() {
            test.close(game);
        }
    }
}

/// Changes the first pane.
fn next_loop(game: &mut Game) {
    let mut specs = game.specs();
    let after = LoopKind::ALL.iter().skip_while(|&&kind| kind != specs[0].kind).nth(1);
    specs[0].kind = after.copied().unwrap_or_default();
    game.set_panes(&specs);
}

/// Changes every pane.
fn change_refresh(game: &mut Game, higher: bool) {
    let (mut specs, monitor) = (game.specs(), game.monitor.unwrap_or(Monitor::UNKNOWN));
    specs.iter_mut().for_each(|spec| spec.refresh_hz = monitor.next_rate(spec.refresh_hz, higher));
    game.set_panes(&specs);
}
