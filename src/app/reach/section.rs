//! The search's part of the panel. It keeps one height whatever the answer, so that no slider
//! moves from under the pointer while it is being dragged.

use egui::{Button, Checkbox, Color32, Label, Mesh, Rect, RichText, Ui, vec2};
use glam::DVec2;

use super::overlay::{REACHED, missed_colour, press_colour, window_in_words};
use super::{Answer, Reach, ReachCommand};
use crate::app::gui::marks::{dot, dot_of_size};
use crate::app::gui::minimap::Block;
use crate::app::gui::style::{BRIGHT, CORAL, DIM, GOLD, LIME, TEAL, coloured, dim};
use crate::text::{counted, short};
use crate::tools::solve::{COMFORTABLE_MS, Ending, FairRoute};

/// In points.
const TALLEST_MAP: f32 = 80.0;
const UNREACHED: Color32 = Color32::from_rgb(92, 98, 130);
/// More dots than this would only cover one another.
const MOST_DOTS: usize = 500;

impl Reach {
    /// `player` is where the user's own feet are.
    pub fn show_section(&self, ui: &mut Ui, player: DVec2) -> Vec<ReachCommand> {
        let (mut commands, mut is_on) = (Vec::new(), self.is_on);
        let hint = "After every change, searches for a route to the goal and to each coin, and \
                    measures how long there is for each jump";
        if ui.checkbox(&mut is_on, "Can it still be finished?").on_hover_text(hint).changed() {
            commands.push(ReachCommand::Switch(is_on));
        }
        let Some(answer) = &self.answer else { return commands };
        if self.has_work() {
            ui.ctx().request_repaint();
        }

        let (headline, colour, detail) = about_the_goal(answer);
        line(ui, coloured(headline, colour));
        ui.horizontal(|ui| match answer.fair_route().and_then(FairRoute::tightest) {
            Some(press) => {
                let hint = "The ghost makes this press again and again";
                if ui.small_button("Show").on_hover_text(hint).clicked() {
                    commands.push(ReachCommand::ShowTightest);
                }
                line(ui, coloured(detail, press_colour(press)));
            }
            None => line(ui, dim(detail).small()),
        });
        if let Some((text, colour)) = about_the_coins(answer) {
            line(ui, coloured(text, colour).small());
        }
        map(ui, answer, player);
        ui.horizontal(|ui| {
            let (name, command) = match answer.ghost {
                Some(_) => ("Stop the ghost", ReachCommand::StopGhost),
                None => ("Play the route as a ghost", ReachCommand::PlayGhost),
            };
            let button = Button::new(name).min_size(vec2(170.0, 0.0));
            if ui.add_enabled(answer.fair_route().is_some(), button).clicked() {
                commands.push(command);
            }
            let mut follows = self.follows_ghost;
            let hint = "Off, the view stays with you, and you can race it";
            if ui.add(Checkbox::new(&mut follows, "Follow it")).on_hover_text(hint).changed() {
                commands.push(ReachCommand::FollowGhost(follows));
            }
        });
        commands
    }
}

fn line(ui: &mut Ui, text: RichText) {
    ui.add(Label::new(text).truncate());
}

/// The answer, its colour, and a line of detail.
pub(super) fn about_the_goal(answer: &Answer) -> (String, Color32, String) {
    if let Some(route @ FairRoute { solution, .. }) = answer.fair_route() {
        // A dash can stand in for a jump, which is a surprise when the jump has been made tiny.
        let names: Vec<_> = solution.uses().iter().map(|it| it.name()).collect();
        let uses =
            if names.is_empty() { String::new() } else { format!(", using {}", names.join(", ")) };
        let headline = format!("Yes, in {} s{uses}.", short(solution.duration().as_secs_f64(), 1));
        let detail = route.tightest().map_or("The route needs no jump.".into(), |press| {
            format!("Tightest {}: {}", press.name(), window_in_words(press))
        });
        return (headline, LIME, detail);
    }
    let search = &answer.search;
    if search.solution().is_some() {
        let detail = match answer.is_timing() {
            true => "Looking for the most forgiving route...",
            false => "Its jumps could not be timed.",
        };
        return ("Yes.".into(), LIME, detail.into());
    }
    if !search.has_goal() {
        return ("This level has no goal.".into(), GOLD, "Put a G in its map.".into());
    }
    let how_near = match search.tiles_to_goal() {
        Some(tiles) => format!(": {} short of the goal", counted(tiles.ceil() as usize, "tile")),
        None => String::new(),
    };
    let Some(ending) = search.ending() else {
        let tried = counted(search.places_tried() as usize, "place");
        return if search.is_making_sure() {
            (format!("Probably not{how_near}."), GOLD, format!("Making sure: {tried} tried."))
        } else {
            (format!("No route yet{how_near}."), BRIGHT, format!("Searching: {tried} tried."))
        };
    };
    let lack = if ending == Ending::OutOfMemory { "memory" } else { "places" };
    let detail = format!("The search ran out of {lack}, which is not proof of no route.");
    (format!("No route found{how_near}."), CORAL, detail)
}

/// `None` in a level with no coins.
pub(super) fn about_the_coins(answer: &Answer) -> Option<(String, Color32)> {
    let reached = answer.search.coins_reached() as usize;
    let all = answer.level.course.map.coin_count();
    let coins = counted(all, "coin");
    if all == 0 {
        None
    } else if reached == all {
        Some((format!("Every coin can be reached ({all})."), DIM))
    } else if answer.search.ending().is_none() {
        Some((format!("Reached so far: {reached} of {coins}."), DIM))
    } else if answer.search.ending() == Some(Ending::OutOfMemory) {
        Some((format!("Not reached before memory ran out: {} of {coins}.", all - reached), CORAL))
    } else {
        Some((format!("Not reached: {} of {coins}.", all - reached), CORAL))
    }
}

/// The whole level, since most of it is out of view.
fn map(ui: &mut Ui, answer: &Answer, player: DVec2) {
    let Answer { search, minimap, ghost, .. } = answer;
    let shown = minimap.show(ui, TALLEST_MAP, |block| match block {
        Block { is_marked: true, .. } => REACHED,
        Block { has_ground: true, .. } => UNREACHED,
        _ => Color32::TRANSPARENT,
    });
    let (painter, at) = (ui.painter(), |place| shown.at(place));
    let mut mesh = Mesh::default();
    for coin in search.coins_missed().take(MOST_DOTS) {
        let rect = Rect::from_center_size(at(coin.as_dvec2() + 0.5).round(), vec2(2.0, 2.0));
        mesh.add_colored_rect(rect, missed_colour(search));
    }
    painter.add(mesh);

    // One goal that is reached says nothing of the others, so a solved level marks none as missed.
    let goal_colour = if search.solution().is_some() { LIME } else { missed_colour(search) };
    for goal in search.goals() {
        let foot = at(*goal).round();
        let top = foot - vec2(0.0, 11.0);
        painter.rect_filled(Rect::from_min_max(top, foot + vec2(1.0, 0.0)), 0, goal_colour);
        painter.rect_filled(Rect::from_min_size(top, vec2(7.0, 5.0)), 0, goal_colour);
    }
    // The tightest are drawn last, and larger, so that no easy one hides them.
    let mut presses = answer.fair_route().map_or(Vec::new(), |route| route.presses.clone());
    presses.sort_by(|a, b| b.window_ms.total_cmp(&a.window_ms));
    for press in presses.iter().rev().take(MOST_DOTS).rev() {
        let size = if press.window_ms < COMFORTABLE_MS { 7.0 } else { 5.0 };
        dot_of_size(painter, at(press.at), size, press_colour(press));
    }
    dot(painter, at(player - DVec2::Y), BRIGHT);
    if let Some(ghost) = ghost {
        dot(painter, at(ghost.pane.scene().player.position() - DVec2::Y), TEAL);
    }
}
