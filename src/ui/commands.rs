//! What a key or a button can ask for, other than moving the player.

use super::state::{Leaving, State};
use crate::level::Bundled;
use crate::play::{Game, Monitor};
use crate::text::counted;
use crate::timing::LoopKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Restart,
    Pause,
    Step,
    NextLoop,
    LowerRefresh,
    HigherRefresh,
    Compare,
    SlowMotion,
    Flip,
    Panel,
    Help,
    Save,
    Undo,
    /// Closes whatever is open.
    Close,
    /// On from the goal to the next level, or to a blind test's next round.
    Continue,
    /// In a blind test, plays one of the two hidden set-ups.
    Slot(usize),
    Quit,
}

pub(super) const SLOWDOWNS: [u32; 5] = [1, 2, 4, 8, 16];

impl State {
    pub fn obey(&mut self, command: Command, game: &mut Game) {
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
            NextLoop => next_loop(game),
            LowerRefresh | HigherRefresh => change_refresh(game, command == HigherRefresh),
            Compare => {
                self.end_blind_test(game);
                game.toggle_comparing();
            }
            SlowMotion => {
                game.slowdown =
                    SLOWDOWNS.into_iter().find(|&slower| slower > game.slowdown).unwrap_or(1)
            }
            Flip if game.tuner().unsaved().is_empty() => self
                .notify("Nothing to flip: the values are the saved ones. Tab opens the sliders."),
            Flip => game.tune(|tuner| tuner.showing_saved ^= true),
            Panel => self.panel ^= true,
            Help => self.help ^= true,
            Save => _ = self.save(game),
            Undo => game.tune(|tuner| tuner.undo()),
            Close => self.close_topmost(game),
            Continue if self.is_blind() => {
                self.blind.iter_mut().for_each(|test| test.answer(game, test.slot))
            }
            Continue if game.world().progress.finished_at.is_none() => {}
            Continue => match Bundled::of(&game.tuner().file) {
                Some(level) => self.leave(Leaving::For(level.next()), game),
                None => game.restart(),
            },
            Slot(slot) => self.blind.iter_mut().for_each(|test| test.play(game, slot)),
            // Asked twice, it is meant. The values are still printed on the way out.
            Quit if self.leaving == Some(Leaving::Quit) => self.quit = true,
            Quit => self.leave(Leaving::Quit, game),
        }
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

    pub(super) fn end_blind_test(&mut self, game: &mut Game) {
        if let Some(test) = self.blind.take() {
            test.close(game);
        }
    }

    /// Returns whether nothing is unsaved now.
    pub(super) fn save(&mut self, game: &mut Game) -> bool {
        let changes = game.tuner().unsaved().len();
        if changes == 0 {
            self.notify("Nothing has changed, so there is nothing to save.");
            return true;
        }
        self.failure = crate::platform::save_level(&game.tuner().file, &game.tuner().unsaved())
            .map(|file| game.tune(|tuner| tuner.saved_as(file)))
            .err()
            .map(|problem| format!("Not saved; your values are kept.\n{problem}"));
        if self.failure.is_none() {
            self.notify(format!(
                "Saved {} to {}",
                counted(changes, "value"),
                game.tuner().file.source.name
            ));
        }
        self.failure.is_none()
    }

    /// Leaves at once if nothing would be lost, and asks first otherwise.
    pub(super) fn leave(&mut self, leaving: Leaving, game: &mut Game) {
        let is_carried =
            |table| self.carry_tuning && leaving != Leaving::Quit && table == "movement";
        if game.tuner().unsaved().iter().all(|(constant, _)| is_carried(constant.table)) {
            self.leave_now(leaving, game);
        } else {
            self.leaving = Some(leaving);
        }
    }

    pub(super) fn leave_now(&mut self, leaving: Leaving, game: &mut Game) {
        self.leaving = None;
        match leaving {
            Leaving::Quit => self.quit = true,
            Leaving::For(level) => match crate::platform::open_bundled(level) {
                Ok(file) => game.open(file, self.carry_tuning),
                Err(problem) => self.failure = Some(problem.to_string()),
            },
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
