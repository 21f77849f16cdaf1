//! What each tile layer becomes. Most maps hold art as well as ground, and seldom say which.

use std::collections::BTreeMap;

use glam::I64Vec2;

use super::cells::{Cells, Filled};
use super::drawing::{Drawing, ID_BITS, LayerKind, TileLayer, TileShape};
use super::grid::{Bounds, Grid, cells_under};
use super::names::{Sense, Words, layer_rank};
use super::objects::Scale;
use super::rules::{Claim, Rules};
use super::{Report, Selection};
use crate::level::Tile;
use crate::level::map::MOST_TILES;
use crate::text::{Problem, Source};

/// In all the layers that are unpacked, empty cells too.
const MOST_CELLS: usize = 4 * MOST_TILES;
const MOST_STARTS: usize = 4;

/// A layer with something in it, and how its cells are to be read.
pub(super) struct Plan<'a> {
    pub layer: &'a TileLayer,
    cells: Cells<'a>,
    sense: Sense,
    is_listed: bool,
    /// The claim of each number in use that has a swatch or an override.
    claims: BTreeMap<u32, Claim>,
    count: usize,
    /// What a tile that claims nothing is.
    unmarked: Tile,
    /// Whether a tile's class or shape alone makes it solid.
    trusts_shapes: bool,
}

/// Whether objects give the map's collision.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Objects {
    AreTheGround,
    AddToIt,
    None,
}

/// Unpacks the layers that may matter, likeliest ground first, and decides what each is.
pub(super) fn plan<'a>(
    drawing: &'a Drawing,
    source: &Source,
    selection: &Selection,
    objects: Objects,
    rules: &Rules,
    report: &mut Report,
) -> Result<Vec<Plan<'a>>, Problem> {
    let mut layers: Vec<_> = drawing.tile_layers.iter().collect();
    layers.sort_by_cached_key(|layer| {
        (layer.kind == LayerKind::Picture, layer_rank(&layer.label.name))
    });
    let likeliest = layers.first().copied();
    let (mut room, mut unread) = (MOST_CELLS, Vec::new());
    let mut unpack = |layer: &'a TileLayer| {
        let is_likeliest = likeliest.is_some_and(|likeliest| std::ptr::eq(likeliest, layer));
        let is_listed = selection.lists(&layer.label);
        let cells = match room.checked_sub(layer.area().min(MOST_TILES)) {
            Some(left) => {
                room = left;
                layer.unpack()
            }
            None => Err((0, Problem::new(format!("the layers hold over {MOST_CELLS} cells")))),
        };
        match cells {
            Ok(cells) => Ok(Plan::new(layer, cells, is_listed, is_likeliest, rules)),
            Err(fault) if is_listed || is_likeliest => Err(layer.blame(source, fault)),
            Err((_, problem)) => {
                unread.push(format!("{:.40} ({})", layer.label.name, problem.brief()));
                Ok(None)
            }
        }
    };

    let has_int_grid = layers.iter().any(|layer| layer.kind == LayerKind::IntGrid);
    let (wanted, art): (Vec<_>, Vec<_>) = layers.into_iter().partition(|layer| {
        let is_usual = match rules.layer(&layer.label) {
            Sense::Scenery | Sense::Art => false,
            Sense::Tile(_) => true,
            _ => layer.kind != LayerKind::Picture || !has_int_grid,
        };
        selection.lists(&layer.label) || (selection.takes_usual && is_usual)
    });
    let mut plans = Vec::new();
    for layer in wanted {
        plans.extend(unpack(layer)?);
    }
    decide(&mut plans);

    if selection.takes_usual {
        let has_ground = |plans: &[Plan]| plans.iter().any(Plan::gives_ground);
        let wants_ground = objects != Objects::AreTheGround;
        if !has_ground(&plans) {
            use_unnamed(&mut plans, |layer| wants_ground || layer.kind == LayerKind::IntGrid);
        } else if plans.iter().all(|plan| plan.sense == Sense::Platform || !plan.gives_ground()) {
            let is_whole_level = |layer: &TileLayer| Words::of(&layer.label.name).is_whole_level();
            use_unnamed(&mut plans, |layer| wants_ground && is_whole_level(layer));
        }

        let is_last_resort = wants_ground && !has_ground(&plans);
        // The layers of a Tiled map share one palette.
        let mut palette = likeliest.iter().flat_map(|layer| layer.palette.values());
        if is_last_resort || palette.any(|swatch| swatch.flags.one_way == Some(true)) {
            let mut spare = Vec::new();
            for layer in art.into_iter().filter(|it| it.label.flags.collides != Some(false)) {
                spare.extend(unpack(layer)?);
            }
            if is_last_resort {
                use_art(&mut plans, spare, objects);
            } else {
                plans.extend(spare.into_iter().map(Plan::only_one_way));
            }
        }
    }
    report.warn_all("these layers cannot be read", unread, "");
    Ok(plans)
}

/// Sets what each layer's unmarked tiles are, by its name and by which other layers there are.
fn decide(plans: &mut [Plan]) {
    let has_collision = plans.iter().any(|plan| plan.sense == Sense::Collision);
    let has_ground = has_collision
        || plans.iter().any(|plan| {
            let may_be = plan.has_marks() || Words::of(&plan.layer.label.name).is_whole_level();
            plan.sense == Sense::Ground || (plan.sense == Sense::Unknown && may_be)
        });
    for plan in plans {
        // Beside a collision layer, `Ground` and `Walls` are what is drawn over it.
        let is_art = has_collision && !plan.is_listed && plan.layer.kind != LayerKind::IntGrid;
        plan.trusts_shapes = !is_art || plan.sense == Sense::Collision;
        plan.unmarked = match plan.sense {
            Sense::Tile(tile) => tile,
            Sense::Collision if plan.layer.label.flags.collides == Some(true) => Tile::Solid,
            Sense::Collision if !plan.has_property_marks() => Tile::Solid,
            _ if plan.has_marks() => Tile::Empty,
            Sense::Platform if has_ground && plan.is_one_cell_thick() => Tile::OneWay,
            Sense::Platform | Sense::Block if !is_art => Tile::Solid,
            Sense::Ground if !has_collision => Tile::Solid,
            _ if plan.is_listed => Tile::Solid,
            _ => Tile::Empty,
        };
    }
}

/// Takes the first layer whose name says nothing for the ground, or one with a tile named like it.
fn use_unnamed(plans: &mut [Plan], may_be_ground: impl Fn(&TileLayer) -> bool) {
    let unnamed = plans.iter_mut().filter(|plan| plan.sense == Sense::Unknown);
    let unnamed = unnamed.filter(|plan| may_be_ground(plan.layer) && !plan.has_marks());
    if let Some(plan) = unnamed.min_by_key(|plan| !plan.has_tile_named_ground()) {
        plan.unmarked = Tile::Solid;
    }
}

/// The last resort, for a map whose every layer is named like art, hazards or things.
fn use_art<'a>(plans: &mut Vec<Plan<'a>>, mut art: Vec<Plan<'a>>, objects: Objects) {
    if art.iter().any(Plan::has_marks) {
        art.retain(Plan::has_marks);
        plans.append(&mut art);
    } else if objects == Objects::None {
        if !art.is_empty() {
            plans.insert(0, art.swap_remove(0));
        }
        if let Some(first) = plans.first_mut() {
            (first.sense, first.unmarked) = (Sense::Unknown, Tile::Solid);
        }
    }
}

impl<'a> Plan<'a> {
    /// There is none for an empty layer.
    fn new(
        layer: &'a TileLayer,
        cells: Cells<'a>,
        is_listed: bool,
        is_likeliest: bool,
        rules: &Rules,
    ) -> Option<Self> {
        // Tiled numbers its tiles across the map, and LDtk its values in each layer anew.
        let takes_numbers = layer.kind == LayerKind::Tiles || is_likeliest;
        let (mut claims, mut count, mut last) = (BTreeMap::new(), 0, 0);
        for Filled { number, .. } in cells.filled() {
            count += 1;
            let id = number & ID_BITS;
            if std::mem::replace(&mut last, id) == id || claims.contains_key(&id) {
                continue;
            }
            let overridden = if takes_numbers { rules.overridden_number(id) } else { None };
            let claimed = || Some(rules.claim(layer.palette.get(&id)?, layer.kind));
            claims.extend(overridden.map(Claim::Is).or_else(claimed).map(|claim| (id, claim)));
        }
        let sense = match rules.layer(&layer.label) {
            // `Below Player` holds no start.
            Sense::Tile(Tile::Start) if count > MOST_STARTS => Sense::Unknown,
            sense => sense,
        };
        let (unmarked, trusts_shapes) = (Tile::Empty, true);
        let plan = Self { layer, cells, sense, is_listed, claims, count, unmarked, trusts_shapes };
        (count > 0).then_some(plan)
    }

    /// Ledges are often drawn on a layer behind the player, and marked by a property.
    fn only_one_way(mut self) -> Self {
        let palette = &self.layer.palette;
        self.claims
            .retain(|id, _| palette.get(id).is_some_and(|it| it.flags.one_way == Some(true)));
        self
    }

    fn has_property_marks(&self) -> bool {
        self.claims.values().any(|claim| matches!(claim, Claim::Collides(_)))
    }

    /// Whether some tiles are marked as solid, so that the others are not. Where only slopes and
    /// ledges have shapes, those merely refine a layer that is solid throughout.
    fn has_marks(&self) -> bool {
        let is_whole = |claim: &Claim| match claim {
            Claim::SeemsSolid(shape) => shape.is_none_or(TileShape::is_whole),
            _ => false,
        };
        self.has_property_marks() || self.claims.values().any(is_whole)
    }

    fn has_tile_named_ground(&self) -> bool {
        let mut swatches = self.claims.keys().filter_map(|id| self.layer.palette.get(id));
        swatches.any(|it| matches!(Words::of(&it.name).sense(), Sense::Collision | Sense::Ground))
    }

    fn is_one_cell_thick(&self) -> bool {
        self.cells.filled().all(|filled| filled.is_top)
    }

    pub fn gives_ground(&self) -> bool {
        self.unmarked == Tile::Solid || (self.has_marks() && !matches!(self.sense, Sense::Tile(_)))
    }

    pub fn gives_anything(&self) -> bool {
        self.unmarked != Tile::Empty || self.claims.keys().any(|&id| self.tile(id) != Tile::Empty)
    }

    fn tile(&self, number: u32) -> Tile {
        let claim = self.claims.get(&(number & ID_BITS)).unwrap_or(&Claim::Nothing);
        let shaped = |shape: Option<TileShape>| shape.map_or(Tile::Solid, |it| it.tile(number));
        match *claim {
            Claim::Is(tile) => tile,
            // A tile's own collision does not make a layer of lava or coins solid.
            _ if !matches!(self.unmarked, Tile::Solid | Tile::Empty) => self.unmarked,
            _ if self.sense == Sense::Tile(Tile::Empty) => Tile::Empty,
            Claim::Collides(shape) => shaped(shape),
            Claim::SeemsSolid(shape) if self.trusts_shapes => shaped(shape),
            Claim::DoesNotCollide => Tile::Empty,
            Claim::SeemsSolid(_) | Claim::Nothing => self.unmarked,
        }
    }

    /// Our cells under the layer's cells from `first` to before `end`.
    fn under(&self, (first, end): Bounds, scale: Scale) -> Bounds {
        let TileLayer { offset, cell_pixels, .. } = *self.layer;
        if offset == scale.offset && cell_pixels == scale.cell_pixels {
            return (first, end);
        }
        let place = |cell: I64Vec2| scale.in_cells(cell.as_dvec2() * cell_pixels + offset);
        cells_under(place(first), place(end))
    }

    pub fn bounds(&self, scale: Scale) -> impl Iterator<Item = Bounds> {
        let blocks = self.layer.blocks.iter();
        blocks.map(move |block| self.under((block.corner, block.corner + block.size), scale))
    }

    /// Makes the layer scenery if it is only the picture of the objects that are in `grid`.
    pub fn yield_to_objects(&mut self, grid: &Grid, scale: Scale, objects: Objects, solid: usize) {
        let insists = self.is_listed || matches!(self.sense, Sense::Collision | Sense::Tile(_));
        if insists || self.unmarked == Tile::Empty {
            return;
        }
        let is_firm = |cell| grid.get(cell).is_ground();
        let (mut tops, mut covered_tops, mut covered) = (0, 0, 0);
        for Filled { cell, is_top, .. } in self.cells.filled() {
            let (cell, _) = self.under((cell, cell + 1), scale);
            covered += usize::from(is_firm(cell));
            tops += usize::from(is_top);
            // Grass is often drawn in the row above what is stood on.
            covered_tops += usize::from(is_top && (is_firm(cell) || is_firm(cell + I64Vec2::Y)));
        }
        let is_backdrop = self.count * 10 >= self.layer.area() * 9;
        let is_traced = covered_tops * 2 >= tops && covered > 0;
        let holds_the_objects = objects == Objects::AreTheGround && covered * 2 >= solid;
        let is_outweighed = self.sense == Sense::Unknown && solid >= self.count;
        let may_be_art = self.layer.kind != LayerKind::IntGrid;
        if is_traced || (may_be_art && (is_backdrop || holds_the_objects || is_outweighed)) {
            self.unmarked = Tile::Empty;
        }
    }

    /// Returns how many of its cells became each tile.
    pub fn paint(&self, grid: &mut Grid, scale: Scale) -> Result<Tally, Problem> {
        let mut tally = Tally::default();
        for Filled { cell, number, .. } in self.cells.filled() {
            let tile = self.tile(number);
            tally.add(tile);
            if tile == Tile::Empty {
                continue;
            }
            let (first, end) = self.under((cell, cell + 1), scale);
            // A cell of a coarser grid is still one plank, or one coin.
            let (first, end) = grid.clip(match tile {
                Tile::Solid | Tile::Spikes => (first, end),
                Tile::OneWay => (first, end.with_y(first.y + 1)),
                _ => (first.with_y(end.y - 1), end.with_x(first.x + 1)),
            });
            grid.spend((end - first).element_product())?;
            for row in first.y..end.y {
                (first.x..end.x).for_each(|column| grid.put(I64Vec2::new(column, row), tile));
            }
        }
        Ok(tally)
    }

    /// The number, name and tile of each IntGrid value, and each tile with a class, that is in use.
    pub fn named_cells(&self) -> impl Iterator<Item = (u32, &str, Tile)> {
        self.claims.keys().filter_map(|&id| {
            let name = self.layer.palette.get(&id).map_or("", |swatch| &swatch.name);
            let is_told = !name.is_empty() || self.layer.kind == LayerKind::IntGrid;
            is_told.then(|| (id, name, self.tile(id)))
        })
    }

    pub fn solid_numbers(&self) -> impl Iterator<Item = u32> {
        let numbers = self.cells.filled().map(|filled| filled.number);
        numbers.filter(|&number| self.tile(number) == Tile::Solid).map(|number| number & ID_BITS)
    }
}

/// How many cells or objects became each tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally([usize; Tile::GLYPHS.len()]);

impl Tally {
    pub fn add(&mut self, tile: Tile) {
        self.0[tile as usize] += 1;
    }

    pub fn is_all_empty(&self) -> bool {
        self.0[1..].iter().all(|&count| count == 0)
    }

    /// `6 solid, 2 one-way, 3 empty`.
    pub fn in_words(&self) -> String {
        let counts = Tile::GLYPHS.iter().zip(self.0).cycle().skip(1).take(self.0.len());
        let told = counts.filter(|&(_, count)| count > 0);
        Vec::from_iter(told.map(|((.., meaning), count)| format!("{count} {meaning}"))).join(", ")
    }
}
