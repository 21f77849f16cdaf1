//! Tiled's XML, read into the same types as its JSON.

use serde::de::IgnoredAny;
use serde_json::value::to_raw_value;
use serde_json::{Value, json};

use super::file::{Layer, Map, Object, Point, Template, Tile, Tileset};
use super::xml::{Element, FromXml, number};
use crate::text::Problem;

const LAYERS: &[&str] = &["layer", "objectgroup", "group"];

impl FromXml for Map {
    fn from_xml(map: Element) -> Result<Self, Problem> {
        if map.tag() != "map" {
            return Err(map.problem("this is not a Tiled map, which starts with <map>".into()));
        }
        Ok(Self {
            orientation: map.text("orientation").into(),
            width: map.or_zero("width")?,
            height: map.or_zero("height")?,
            tilewidth: map.number("tilewidth")?.ok_or_else(|| missing(map, "tilewidth"))?,
            tileheight: map.number("tileheight")?.ok_or_else(|| missing(map, "tileheight"))?,
            infinite: !["", "0"].contains(&map.text("infinite")),
            layers: map.all(LAYERS)?,
            tilesets: map.all(&["tileset"])?,
        })
    }
}

impl FromXml for Layer {
    fn from_xml(layer: Element) -> Result<Self, Problem> {
        // A chunk holds its cells itself.
        let data = layer.child("data").or(Some(layer).filter(|it| it.tag() == "chunk"));
        let has_cells = ["layer", "chunk"].contains(&layer.tag());
        let side = |key| if has_cells { layer.or_zero(key) } else { Ok(0) };
        Ok(Self {
            r#type: if layer.tag() == "layer" { "tilelayer" } else { layer.tag() }.into(),
            name: layer.text("name").into(),
            class: layer.text("class").into(),
            properties: properties(layer)?,
            offsetx: layer.or_zero("offsetx")?,
            offsety: layer.or_zero("offsety")?,
            parallaxx: layer.number("parallaxx")?,
            parallaxy: layer.number("parallaxy")?,
            x: layer.or_zero("x")?,
            y: layer.or_zero("y")?,
            width: side("width")?,
            height: side("height")?,
            encoding: data.map_or("", |data| data.text("encoding")).into(),
            compression: data.map_or("", |data| data.text("compression")).into(),
            data: data.and_then(|data| to_raw_value(&cells(data)).ok()),
            chunks: data.map_or(Ok(Vec::new()), |data| data.all(&["chunk"]))?,
            objects: layer.all(&["object"])?,
            layers: layer.all(LAYERS)?,
        })
    }
}

/// With no encoding there is an element for each cell, and those are given as CSV.
fn cells(data: Element) -> String {
    let listed = data.children(&["tile"]).map(|tile| format!("0{},", tile.text("gid").trim()));
    if data.child("tile").is_some() { listed.collect() } else { data.content().into() }
}

impl FromXml for Object {
    fn from_xml(object: Element) -> Result<Self, Problem> {
        Ok(Self {
            name: object.text("name").into(),
            r#type: object.text("type").into(),
            class: object.text("class").into(),
            properties: properties(object)?,
            template: object.text("template").into(),
            gid: object.number("gid")?,
            x: object.or_zero("x")?,
            y: object.or_zero("y")?,
            width: object.number("width")?,
            height: object.number("height")?,
            rotation: object.number("rotation")?,
            ellipse: object.child("ellipse").is_some(),
            text: object.child("text").map(|_| IgnoredAny),
            polygon: object.child("polygon").map(points).transpose()?,
            polyline: object.child("polyline").map(points).transpose()?,
        })
    }
}

fn points(shape: Element) -> Result<Vec<Point>, Problem> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Point { x: number(x)?, y: number(y)? })
    };
    let points: Option<_> = shape.text("points").split_whitespace().map(point).collect();
    points.ok_or_else(|| shape.problem("`points` needs pairs of numbers, like 0,16".into()))
}

impl FromXml for Template {
    fn from_xml(template: Element) -> Result<Self, Problem> {
        let object = template.one("object")?.ok_or_else(|| missing(template, "object"))?;
        Ok(Self { tileset: template.one("tileset")?, object })
    }
}

impl FromXml for Tileset {
    fn from_xml(tileset: Element) -> Result<Self, Problem> {
        let offset = |key| tileset.child("tileoffset").map_or(Ok(0.0), |it| it.or_zero(key));
        Ok(Self {
            firstgid: tileset.number("firstgid")?,
            source: tileset.text("source").into(),
            tilewidth: tileset.or_zero("tilewidth")?,
            tileheight: tileset.or_zero("tileheight")?,
            tileoffset: Point { x: offset("x")?, y: offset("y")? },
            objectalignment: tileset.text("objectalignment").into(),
            tiles: tileset.all(&["tile"])?,
            ..Self::default()
        })
    }
}

impl FromXml for Tile {
    fn from_xml(tile: Element) -> Result<Self, Problem> {
        let of_image = |key| tile.child("image").map_or(Ok(None), |image| image.number(key));
        Ok(Self {
            id: tile.or_zero("id")?,
            r#type: tile.text("type").into(),
            class: tile.text("class").into(),
            properties: properties(tile)?,
            width: tile.number("width")?,
            height: tile.number("height")?,
            imagewidth: of_image("width")?,
            imageheight: of_image("height")?,
            objectgroup: tile.one("objectgroup")?,
        })
    }
}

fn properties(owner: Element) -> Result<Value, Problem> {
    owner.child("properties").map_or(Ok(Value::Null), |it| it.all(&["property"]).map(Value::Array))
}

/// One property.
impl FromXml for Value {
    fn from_xml(property: Element) -> Result<Self, Problem> {
        let value = match (properties(property)?, property.text("value")) {
            // A value of several lines is written between the tags.
            (Self::Null, "") if property.text("type") != "class" => {
                property.content().trim().into()
            }
            (members, "") => members,
            (_, text) => text.into(),
        };
        let [name, class] = ["name", "propertytype"].map(|key| property.text(key));
        Ok(json!({ "name": name, "value": value, "propertytype": class }))
    }
}

fn missing(element: Element, key: &str) -> Problem {
    element.problem(format!("this is not a whole Tiled file: missing field `{key}`"))
}
