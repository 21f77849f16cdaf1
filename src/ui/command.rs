//! What a key or a control asks for, other than moving the player, and what that may need from
//! the platform. Both are plain data: `obey.rs` acts on commands, and the platform on effects.

use crate::level::{Bundled, Constant, Preset, Value};
use crate::net::LinkSettings;
use crate::play::PaneSpec;

#[derive(Clone, Debug, PartialEq)]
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
    Fullscreen,
    /// Closes whatever is open.
    Close,
    /// On from the goal to the next level, or to a blind test's next round.
    Continue,
    /// In a blind test, plays one of the two hidden set-ups.
    Slot(usize),
    Quit,

    // The rest have no key.
    /// Starts one step of undo.
    BeginEdit,
    Slide(Vec<(&'static Constant, Value)>),
    PreviewPreset(&'static Preset),
    ResetTuning,
    SetPanes(Vec<PaneSpec>),
    SetSlowdown(f64),
    SetSmoothing(bool),
    SetWandering(bool),
    SetLink(Option<LinkSettings>),
    Hitch,
    StartBlindTest,
    EndBlindTest,
    /// Asks first if there are unsaved changes.
    Leave(Leaving),
    SaveAndLeave(Leaving),
    DiscardAndLeave(Leaving),
}

/// A way out of the level.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    Quit,
    For(&'static Bundled),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Write these into the level's file, and give the result to `State::saved`.
    Save(Save),
    /// Read this level, and give the result to `State::opened`.
    Open(&'static Bundled),
    Fullscreen,
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    pub changes: Vec<(&'static Constant, Value)>,
    pub(super) then: Option<Leaving>,
}
