//! Telling the user what became what, and what looks wrong, with the `[map]` line to change it.

use std::collections::{BTreeMap, BTreeSet};

use super::drawing::{Drawing, Label, LayerKind};
use super::grid::Grid;
use super::layers::{Plan, Tally};
use super::names::{Sense, Words};
use super::objects::{Form, Judged};
use super::rules::Rules;
use super::{Report, Selection};
use crate::level::Tile;

/// Caves are mostly rock, but no level that was meant to be played is this full.
const SUSPECT_SOLID_PERCENT: usize = 85;
const MOST_SUGGESTED: usize = 8;

pub(super) struct Outcome<'a> {
    pub drawing: &'a Drawing,
    pub selection: &'a Selection,
    pub rules: &'a Rules,
    /// The tile layers of which anything is in the map.
    pub painted: Vec<(&'a Plan<'a>, Tally)>,
    pub judged: &'a [Judged<'a>],
    /// One for each of `judged`.
    pub forms: &'a [Form<'a>],
}

impl Outcome<'_> {
    pub fn tell(&self, grid: &Grid, report: &mut Report) {
        let with_tally = |name: &str, tally: &Tally| format!("{name:.40} ({})", tally.in_words());
        let layers = self.painted.iter().map(|(plan, it)| with_tally(&plan.layer.label.name, it));
        report.detail_all("tile layers", layers);
        list_cells(self.painted.iter().flat_map(|(plan, _)| plan.named_cells()), report);

        let mut tallies: BTreeMap<&str, Tally> = BTreeMap::new();
        let mut lost: BTreeMap<&str, usize> = BTreeMap::new();
        for (judged, form) in self.judged.iter().zip(self.forms) {
            if form.is_lost(grid) {
                *lost.entry(judged.name()).or_default() += 1;
            } else if let Some(tile) = form.tile() {
                tallies.entry(&judged.layer.label.name).or_default().add(tile);
            }
        }
        report.detail_all("objects", tallies.iter().map(|(name, tally)| with_tally(name, tally)));
        let lost = lost.iter().map(|(name, count)| format!("{count} {name}"));
        report.detail_all("ignored, as they cover no cell's middle", lost);

        let scenery = self.scenery();
        let images = self.drawing.image_layers.iter().map(String::as_str);
        report.detail_all("scenery", scenery.iter().map(|it| it.name.as_str()).chain(images));
        let unnamed = self.unnamed_shapes();
        self.warn_of_unnamed(&unnamed, report);
        let shapes = unnamed.iter().map(|&(name, _)| name);
        let others: Vec<_> = shapes.chain(scenery.iter().map(|it| it.name.as_str())).collect();
        if let Some(tile_layer) = scenery.iter().find(|it| self.rules.layer(it) == Sense::Unknown) {
            let line = self.line_adding([tile_layer.name.as_str()]);
            report.detail(format!("to make a layer solid too, name it: {line}"));
        }
        let commonest = self.painted.first().and_then(|(plan, _)| plan.commonest());
        warn_of_fullness(grid, &others, commonest, report);
    }

    /// The tile layers of which nothing is in the map.
    fn scenery(&self) -> Vec<&Label> {
        let used: BTreeSet<_> = self.painted.iter().map(|it| &it.0.layer.label.name).collect();
        let mut unused: Vec<_> = self.drawing.tile_layers.iter().collect();
        unused.retain(|layer| !used.contains(&layer.label.name));
        unused.sort_by_key(|layer| layer.kind == LayerKind::Picture);
        unused.into_iter().map(|layer| &layer.label).collect()
    }

    /// The object layers that may hold walls, and how many shapes each has that became nothing.
    fn unnamed_shapes(&self) -> Vec<(&str, usize)> {
        let by_layer = self.judged.chunk_by(|a, b| std::ptr::eq(a.layer, b.layer));
        let suspects = by_layer.filter_map(|objects| {
            let label = &objects[0].layer.label;
            // On a layer of assorted things, the named ones are listed by name instead.
            let is_assorted = objects.iter().any(|judged| judged.tile.is_some());
            let is_suspect = |judged: &&Judged| {
                let names = &judged.object.names;
                judged.tile.is_none()
                    && judged.object.has_extent()
                    && (names.is_empty() || !is_assorted)
                    && self.rules.first_sense(names) == Sense::Unknown
            };
            let count = objects.iter().filter(is_suspect).count();
            let is_unnamed = self.rules.layer(label) == Sense::Unknown
                && !self.selection.lists(label)
                && !Words::of(&label.name).is_bookkeeping();
            (is_unnamed && count > 0).then_some((label.name.as_str(), count))
        });
        suspects.collect()
    }

    fn warn_of_unnamed(&self, unnamed: &[(&str, usize)], report: &mut Report) {
        let line = self.line_adding(unnamed.iter().map(|&(name, _)| name));
        report.warn_all(
            "no rule names these objects, so they are not solid",
            unnamed.iter().map(|(name, count)| format!("{count} on {name}")),
            &format!("; keep the layers that should be in {line}"),
        );
    }

    /// The line that reads the layers that are read now, and those with these names.
    fn line_adding<'a>(&'a self, names: impl IntoIterator<Item = &'a str>) -> String {
        let now = self.selection.written.iter().map(String::as_str);
        layer_line(now.chain(names.into_iter().take(MOST_SUGGESTED)))
    }
}

fn layer_line<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    format!("[map] layer = {}", toml_edit::Array::from_iter(names))
}

/// `others` are the layers that could give the ground instead, likeliest first.
pub(super) fn warn_of_fullness(
    grid: &Grid,
    others: &[&str],
    commonest: Option<u32>,
    report: &mut Report,
) {
    let percent =
        grid.count(|tile| tile == Tile::Solid) * 100 / grid.size.element_product() as usize;
    let another = others.first().map(|&name| layer_line([name]));
    if percent >= SUSPECT_SOLID_PERCENT {
        let emptied = format!("[map] glyphs.{} = \".\"", commonest.unwrap_or(1));
        let cure = match another {
            Some(line) => format!("read another layer with {line}, or empty a tile with {emptied}"),
            None => format!("empty a tile with {emptied}"),
        };
        report
            .warn(format!("{percent}% of the map is solid, so art may be taken for walls; {cure}"));
    } else if grid.count(|tile| tile.is_floor() || tile.is_slope()) == 0 {
        let cure = match another {
            Some(line) => format!("read another layer with {line}"),
            None => "draw some ground, or make a tile solid with [map] glyphs.1 = \"#\"".to_owned(),
        };
        report.warn(format!("the map has nothing to stand on; {cure}"));
    }
}

/// Says what each number and name became.
pub(super) fn list_cells<'a>(
    cells: impl Iterator<Item = (u32, &'a str, Tile)>,
    report: &mut Report,
) {
    // A tileset often gives one class to many tiles, and then the first stands for them all.
    let mut told = BTreeSet::new();
    let meanings = cells.filter_map(|(number, name, tile)| {
        let is_new = told.insert((name, if name.is_empty() { number } else { 0 }, tile.glyph()));
        let cell = format!("{number} {name:.40}");
        is_new.then(|| format!("{} is {}", cell.trim_end(), tile.meaning()))
    });
    report.detail_all("cells", meanings);
}
