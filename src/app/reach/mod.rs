//! "Can it still be finished?", and how fairly: a search of the level that starts again after each
//! change. The platform runs it in the time that frames leave spare, so the page needs no thread.

mod ghost;
mod overlay;
mod section;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::ghost::Ghost;
use crate::app::gui::colour;
use crate::app::gui::minimap::Minimap;
use crate::app::gui::style::TEAL;
use crate::game_loop::Pane;
use crate::level::Level;
use crate::render::Stage;
use crate::timing::Time;
use crate::tools::solve::{Aim, FairRoute, FairSearch, Search, discard};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReachCommand {
    Switch(bool),
    PlayGhost,
    /// Has the ghost make the tightest press again and again, in view.
    ShowTightest,
    StopGhost,
    /// Whether the view goes with the ghost, or stays with the player.
    FollowGhost(bool),
}

pub struct Reach {
    is_on: bool,
    follows_ghost: bool,
    /// `None` while it is off.
    answer: Option<Answer>,
}

/// What is known so far about one level.
struct Answer {
    level: Arc<Level>,
    search: Search,
    /// Begun once `search` has a route.
    fair: Option<FairSearch>,
    /// With the ground that has been reached marked.
    minimap: Minimap,
    ghost: Option<Ghost>,
}

impl Default for Reach {
    fn default() -> Self {
        Self { is_on: false, follows_ghost: true, answer: None }
    }
}

impl Reach {
    pub fn obey(&mut self, command: ReachCommand) {
        match (command, &mut self.answer) {
            (ReachCommand::Switch(is_on), _) => {
                self.is_on = is_on;
                if let Some(answer) = self.answer.take_if(|_| !is_on) {
                    discard(answer.search);
                }
            }
            (ReachCommand::FollowGhost(follows), _) => self.follows_ghost = follows,
            (ReachCommand::PlayGhost, Some(answer)) => {
                let route = answer.fair_route().map(|route| route.solution.inputs());
                answer.ghost = route.map(|route| Ghost::new(&answer.level, route));
            }
            (ReachCommand::ShowTightest, Some(answer)) => {
                self.follows_ghost = true;
                answer.ghost = answer.fair_route().and_then(|route| {
                    Some(Ghost::repeating(
                        &answer.level,
                        route.solution.inputs(),
                        route.tightest()?.tick,
                    ))
                });
            }
            (ReachCommand::StopGhost, Some(answer)) => answer.ghost = None,
            (_, None) => {}
        }
    }

    /// Call before drawing each frame. `now` is the interface's clock, so that the ghost also runs
    /// while the game is paused.
    pub fn update(&mut self, level: &Arc<Level>, now: Time) {
        if !self.is_on {
            return;
        }
        let mut answer = match self.answer.take() {
            Some(same) if same.level == *level => Answer { level: level.clone(), ..same },
            old => Answer::new(level, old),
        };
        if let Some(ghost) = &mut answer.ghost {
            ghost.advance(now);
        }
        answer.ghost.take_if(|ghost| ghost.is_over());
        self.answer = Some(answer);
    }

    pub fn has_work(&self) -> bool {
        self.answer
            .as_ref()
            .is_some_and(|answer| answer.search.ending().is_none() || answer.is_timing())
    }

    /// Does one slice of the work.
    pub fn work(&mut self) {
        let Some(Answer { level, search, fair, minimap, .. }) = &mut self.answer else { return };
        let marked = search.ground().len();
        // The windows come before the coins and the rest of the ground.
        match fair {
            Some(fair) if !fair.is_over() => return fair.work(),
            _ => search.work(),
        }
        search.ground()[marked..].iter().for_each(|&cell| minimap.mark(cell));
        if let (None, Some(known)) = (&fair, search.solution()) {
            *fair = Some(FairSearch::new(level.clone(), known, 0.0));
        }
    }

    /// What to show in place of the player's own scene and world, while the view follows the ghost.
    pub fn followed(&self) -> Option<&Pane> {
        let ghost = self.answer.as_ref()?.ghost.as_ref()?;
        self.follows_ghost.then_some(&ghost.pane)
    }

    pub fn paint_ghost(&self, stage: &mut Stage) {
        if let Some(Answer { level, ghost: Some(ghost), .. }) = &self.answer {
            let scene = ghost.pane.scene();
            stage.figure(&scene.player, scene.seconds, level, colour(TEAL).faded(0.85));
        }
    }
}

impl Answer {
    fn new(level: &Arc<Level>, old: Option<Self>) -> Self {
        let (search, old_minimap) = match old {
            Some(old) => (old.search.again(level.clone()), Some(old.minimap)),
            None => (Search::new(level.clone(), Aim::Everything), None),
        };
        let mut minimap = Minimap::new(&level.course, old_minimap);
        search.ground().iter().for_each(|&cell| minimap.mark(cell));
        Self { level: level.clone(), search, fair: None, minimap, ghost: None }
    }

    fn is_timing(&self) -> bool {
        self.fair.as_ref().is_some_and(|fair| !fair.is_over())
    }

    fn fair_route(&self) -> Option<&FairRoute> {
        self.fair.as_ref()?.route()
    }
}
