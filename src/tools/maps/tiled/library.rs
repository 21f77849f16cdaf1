//! A map's tilesets and templates, and the tiles and objects that borrow from them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::DVec2;
use serde::de::DeserializeOwned;

use super::classes::Classes;
use super::file;
use super::tileset::{Tileset, box_size, first_given, outline, turned};
use super::xml::FromXml;
use crate::text::Problem;
use crate::tools::maps::coverage::extent;
use crate::tools::maps::drawing::{ID_BITS, Kind, Object};
use crate::tools::maps::stated::Properties;
use crate::tools::maps::{Report, beside};

const MOST_TILESETS: usize = 256;
const MOST_TEMPLATES: usize = 1024;
const MOST_FILE_MEGABYTES: u64 = 4;
/// A template's points count again for each object that is made from it.
const MOST_POINTS: usize = 4_000_000;

#[derive(Default)]
struct Template {
    object: file::Object,
    properties: Properties,
    /// The tileset and id of the tile that it shows.
    tile: Option<(Rc<Tileset>, u32)>,
}

pub(super) struct Library<'a, 'b> {
    pub classes: Classes,
    map: &'a Path,
    report: &'a mut Report<'b>,
    cell_pixels: DVec2,
    /// By the number of their first tile in the map.
    tilesets: BTreeMap<u32, Rc<Tileset>>,
    tileset_files: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<String, Rc<Template>>,
    unread: BTreeSet<String>,
    points: usize,
}

impl<'a, 'b> Library<'a, 'b> {
    pub fn new(
        map: &'a Path,
        written: Vec<file::Tileset>,
        cell_pixels: DVec2,
        report: &'a mut Report<'b>,
    ) -> Result<Self, Problem> {
        if written.len() > MOST_TILESETS {
            return Err(Problem::new(format!("the map has over {MOST_TILESETS} tilesets")));
        }
        let classes = Classes::for_map(map, report);
        let (tilesets, tileset_files, templates, unread, points) = Default::default();
        let mut library = Self {
            classes,
            map,
            report,
            cell_pixels,
            tilesets,
            tileset_files,
            templates,
            unread,
            points,
        };
        for written in written {
            let (first, tileset) = (written.firstgid.unwrap_or(1), library.tileset(map, written));
            library.tilesets.insert(first, tileset);
        }
        Ok(library)
    }

    /// A map is still worth playing without a file that it refers to.
    fn read<T: DeserializeOwned + FromXml>(&mut self, path: &Path, name: &str) -> Option<T> {
        let source = self.report.read(path, MOST_FILE_MEGABYTES);
        let read = source.and_then(|mut source| super::parse(&mut source));
        read.inspect_err(|_| _ = self.unread.insert(name.to_owned())).ok()
    }

    /// The tileset that is `written` in the file at `own`, or in the file that it names.
    fn tileset(&mut self, own: &Path, written: file::Tileset) -> Rc<Tileset> {
        if written.source.is_empty() {
            return Rc::new(Tileset::of(written, &self.classes));
        }
        let path = beside(own, &written.source);
        if !self.tileset_files.contains_key(&path) {
            let read = self.read(&path, &written.source).unwrap_or_default();
            self.tileset_files.insert(path.clone(), Rc::new(Tileset::of(read, &self.classes)));
        }
        self.tileset_files[&path].clone()
    }

    fn template(&mut self, name: &str) -> Rc<Template> {
        if !self.templates.contains_key(name) {
            let path = beside(self.map, name);
            let read = if name.is_empty() { None } else { self.read(&path, name) };
            let template = read.map(|file::Template { tileset, object }| {
                let tile = tileset.zip(object.gid).map(|(tileset, number)| {
                    let id = (number & ID_BITS).saturating_sub(tileset.firstgid.unwrap_or(1));
                    (self.tileset(&path, tileset), id)
                });
                Template { properties: self.classes.read("", &object.properties), object, tile }
            });
            self.templates.insert(name.to_owned(), Rc::new(template.unwrap_or_default()));
        }
        self.templates[name].clone()
    }

    fn find(&self, number: u32) -> (Rc<Tileset>, u32) {
        let found = self.tilesets.range(..=number).next_back();
        found.map(|(first, tileset)| (tileset.clone(), number - first)).unwrap_or_default()
    }

    pub fn tile(&self, number: u32) -> Kind {
        let (tileset, id) = self.find(number);
        let (kind, size) = tileset.tile(id);
        // The offset of a larger tile is there to put it back over its cell.
        Kind { offset: if size == self.cell_pixels { tileset.offset } else { DVec2::ZERO }, ..kind }
    }

    /// An object inherits from its template, then its tile, then its class.
    pub fn object(&mut self, own: &file::Object, offset: DVec2) -> Result<Kind, Problem> {
        let Template { object: template, properties, tile } = &*self.template(&own.template);
        let number = own.gid.map(|number| number & ID_BITS).filter(|&number| number != 0);
        let tile = number.map(|number| self.find(number)).or(tile.clone());
        let (mut kind, tile_pixels) =
            tile.as_ref().map(|(it, id)| it.tile(*id)).unwrap_or_default();
        let size =
            Some(box_size(own, template)).filter(|&it| it != DVec2::ZERO).unwrap_or(tile_pixels);
        let shift = tile.as_ref().map_or(DVec2::ZERO, |(tileset, _)| {
            (tileset.offset / tile_pixels.max(DVec2::ONE) - tileset.pivot()) * size
        });
        let place = |point| offset + turned(own, template, point + shift);
        let mut outline: Vec<_> = outline(own, template, size).into_iter().map(place).collect();
        let area = if outline.is_empty() {
            extent(&[place(DVec2::ZERO), place(size)])
        } else {
            extent(&outline)
        };
        if let Some(shape) = &kind.shape {
            let flips =
                [31, 30].map(|bit| f64::from(own.gid.or(template.gid).unwrap_or(0) >> bit & 1));
            let flipped = |point: DVec2| point + DVec2::from(flips) * (1.0 - 2.0 * point);
            outline = shape.outline.iter().map(|&point| place(flipped(point) * size)).collect();
        }
        self.points += outline.len();
        if self.points > MOST_POINTS || self.templates.len() > MOST_TEMPLATES + 1 {
            return Err(Problem::new("the map's objects are too large").help(format!(
                "the limits are {MOST_POINTS} points and {MOST_TEMPLATES} templates"
            )));
        }

        let class = first_given([&own.r#type, &own.class, &template.r#type, &template.class]);
        let stated = self.classes.read("", &own.properties).or(*properties).or(kind.properties);
        (kind.has_class, kind.number) = (!class.is_empty(), number);
        kind.properties = stated.or(self.classes.defaults(&class));
        // A caption that says "Spikes" is none.
        let name = if own.text.is_some() {
            "text".into()
        } else {
            first_given([&own.name, &template.name])
        };
        kind.names.splice(0..0, [class, name]);
        kind.names.extend(Path::new(&own.template).file_stem().map(|it| it.display().to_string()));
        kind.names.retain(|name| !name.is_empty());
        let is_polyline =
            own.polygon.is_none() && (own.polyline.is_some() || template.polyline.is_some());
        kind.object = Some(Object { area, outline, is_polyline, shows_tile: tile.is_some() });
        Ok(kind)
    }

    pub fn finish(self) {
        let heading = "cannot read these tilesets and templates, so their classes, properties and \
                       shapes are missing";
        self.report.warn_all(heading, self.unread.iter(), "; put them in place");
    }
}
