//! Small LDtk and Tiled files, whole and mangled.

mod formats;
mod layers;
mod objects;
mod projects;
mod stated;

use std::fs;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::{GzEncoder, ZlibEncoder};
use proptest::prelude::*;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::*;
use crate::level::tests::{mangled, parse, save_level, seeded};
use crate::level::{Constant, LevelFile, Value};
use crate::platform::desktop::{Disk, open_level};
use crate::sim::level_hash;

const DEFINITIONS: &str = r#""defs": {"layers": [{"identifier": "Walls", "intGridValues": [
    {"value": 1, "identifier": "dirt"}, {"value": 2, "identifier": "Ladders"},
    {"value": 3, "identifier": "OneWay_wood"}]}]}"#;
const LEVEL: &str = r#"{"identifier": "Cave", "layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "__cWid": 4, "__cHei": 2, "__gridSize": 8,
     "entityInstances": [
        {"__identifier": "EnemySpawn", "__pivot": [0, 0], "px": [0, 0], "width": 8, "height": 8},
        {"__identifier": "Player", "__pivot": [0.5, 1], "px": [12, 8], "width": 12, "height": 12},
        {"__identifier": "Coin", "__pivot": [0, 0], "px": [24, 0], "width": 8, "height": 8}]},
    {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 4, "__cHei": 2, "__gridSize": 8,
     "intGridCsv": [0,0,0,0, 1,1,2,3]}]}"#;
const CSV: &str = r#"<data encoding="csv">0,0,0,1,2147483649,2</data>"#;
const OBJECTS: &str = r#"<objectgroup name="Coins"><object gid="7" x="8" y="8" width="8" height="8"/>
    <object name="Player start" x="4" y="8"/><object type="exit" x="16" y="0" width="8" height="8"/>
    </objectgroup>"#;

fn ldtk() -> String {
    format!(r#"{{{DEFINITIONS}, "levels": [{LEVEL}]}}"#)
}

fn tmx(data: &str, more: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" tilewidth="8" tileheight="8" infinite="0">
        <tileset firstgid="1"><tile id="1" type="spikes"/></tileset>
        <tileset firstgid="9" source="absent.tsx"/><layer name="Background"/>
        <group><layer name="Ground" width="3" height="2">{data}</layer></group>{more}</map>"#
    )
}

fn infinite(corners: [i32; 2]) -> String {
    let chunk = |x| format!(r#"<chunk x="{x}" y="-2" width="1" height="2">0,1</chunk>"#);
    let data = format!(r#"<data encoding="csv">{}</data>"#, corners.map(chunk).concat());
    tmx(&data, "").replace(r#"infinite="0""#, r#"infinite="1""#)
}

fn packed(compression: &str, ids: &[u32]) -> String {
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Default::default()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Default::default()).write_all(&bytes).unwrap(),
        "zstd" => packed = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    let text = BASE64_STANDARD.encode(packed);
    format!(r#"<data encoding="base64" compression="{compression}"> {text} </data>"#)
}

/// Opens a level whose `[map]` names the first of `files` and goes on with `keys`.
fn open(files: &[(&str, &str)], keys: &str) -> Result<LevelFile, Problem> {
    let folder = tempfile::tempdir().unwrap();
    let level = format!("[map]\nfile = '{}'\n{keys}", files[0].0);
    for (name, text) in files.iter().chain([&("level.toml", &*level)]) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    open_level(&folder.path().join("level.toml"))
}

/// The rows of glyphs, with a space between each two.
fn rows(file: &LevelFile) -> String {
    let rows = file.course.map.rows();
    Vec::from_iter(rows.map(|row| String::from_iter(row.iter().map(|tile| tile.glyph())))).join(" ")
}

/// The rows, and the spawn.
fn drawn(file: &LevelFile) -> String {
    format!("{} {}", rows(file), file.course.map.spawn)
}

fn unused(file: &LevelFile) -> Vec<&str> {
    file.import.as_ref().unwrap().unused()
}

/// A Tiled map of 6 x 4 tiles of 16 pixels.
fn room(contents: &str) -> String {
    format!("<map width='6' height='4' tilewidth='16' tileheight='16'>{contents}</map>")
}

fn open_room(contents: &str, keys: &str) -> LevelFile {
    open(&[("a.tmx", &room(contents))], keys).unwrap()
}

/// `..11 2...` as the numbers that an editor writes.
fn numbers(rows: &str) -> String {
    let cells = rows.replace(' ', "").replace('.', "0");
    Vec::from_iter(cells.chars().map(String::from)).join(",")
}

/// A tile layer for a room.
fn layer(name: &str, rows: &str) -> String {
    let data = format!("<data encoding='csv'>{}</data>", numbers(rows));
    format!("<layer name='{name}' width='6' height='4'>{data}</layer>")
}

fn group(name: &str, objects: &str) -> String {
    format!("<objectgroup name='{name}'>{objects}</objectgroup>")
}

/// A rectangle: left, top, width and height in pixels.
fn object(attributes: &str, [x, y, width, height]: [f64; 4]) -> String {
    format!("<object {attributes} x='{x}' y='{y}' width='{width}' height='{height}'/>")
}

fn property(name: &str, value: &str) -> String {
    format!("<properties><property name='{name}' value='{value}'/></properties>")
}

/// The line that a warning about `subject` tells the user to write under `[map]`.
fn suggested<'a>(file: &'a LevelFile, subject: &str) -> &'a str {
    let warning = file.notes.iter().find(|note| note.contains(subject));
    let line = warning.unwrap_or_else(|| panic!("{:?}", file.notes)).split("[map] ").nth(1);
    line.unwrap()
}

const FLOOR: &str = "...... ...... ...... 111111";
const FLOOR_BOX: [f64; 4] = [0.0, 48.0, 96.0, 16.0];
const JUST_A_FLOOR: &str = "...... ...... ...... ######";
const FULL: &str = "111111 111111 111111 222222";

#[test]
fn ldtk_values_and_entities_are_read_by_name_and_the_rest_is_reported() {
    let file = open(&[("a.ldtk", &ldtk())], "").unwrap();
    assert_eq!(drawn(&file), "...o ##.= [1.5, 1]");
    let details = [
        "using level `Cave`",
        "Things: 3 objects, 1 start, 1 coin, 1 nothing",
        "  Coin: 1 object, coin (by its name)",
        "  EnemySpawn: 1 object, nothing (by its name)",
        "  Player: 1 object, start (by its name)",
        "Walls: 4 tiles, 2 solid, 1 one-way, 1 nothing",
        "  dirt: 2 tiles, solid (by the layer's name)",
        "  Ladders: 1 tile, nothing (by its name)",
        "  OneWay_wood: 1 tile, one-way (by its name)",
    ];
    assert_eq!(unused(&file), ["EnemySpawn", "Ladders"]);
    assert_eq!(file.details, details);
    assert_eq!(file.notes, [""; 0]);
}

#[test]
fn the_level_file_overrides_names_values_and_the_start() {
    let keys = "start = [2, 0]\n[map.glyphs]\nladders = '='\n3 = '/'\nEnemySpawn = '^'\nice = '#'";
    let file = open(&[("a.ldtk", &ldtk())], keys).unwrap();
    assert_eq!(drawn(&file), "^..o ##=/ [2, 0]");
    assert_eq!(file.notes.last().unwrap(), "these [map.glyphs] match nothing: ice");
}

#[test]
fn a_level_of_another_world_is_read_from_its_own_file_and_watched() {
    let world = |name| {
        let level = format!(r#"{{"identifier": "Cave", "externalRelPath": "{name}.ldtkl"}}"#);
        format!(r#"{{"identifier": "{name}", "levels": [{level}]}}"#)
    };
    let project = format!(r#"{{{DEFINITIONS}, "worlds": [{}, {}]}}"#, world("A"), world("B"));
    let file = open(&[("a.ldtk", &project), ("B.ldtkl", LEVEL)], "level = 'b/cave'").unwrap();
    assert_eq!(drawn(&file), "...o ##.= [1.5, 1]");
    assert_eq!(file.details[0], "using level `B/Cave`; [map] `level` can choose another: A/Cave");
    let names: Vec<_> = file.other_files.iter().filter_map(|path| path.file_name()).collect();
    assert_eq!(names, ["a.ldtk", "B.ldtkl"]);
}

#[test]
fn every_tiled_encoding_gives_the_same_map() {
    let tags = r#"<data><tile/><tile/><tile/><tile gid="1"/><tile gid="1"/><tile gid="2"/></data>"#;
    let packings = ["", "zlib", "gzip", "zstd"].map(|name| packed(name, &[0, 0, 0, 1, 1, 2]));
    for data in packings.iter().map(String::as_str).chain([CSV, tags]) {
        let file = open(&[("a.tmx", &tmx(data, OBJECTS))], "").unwrap();
        assert_eq!(drawn(&file), ".oG ##^ [0.5, 1]", "{data}");
    }
}

#[test]
fn a_doctype_and_the_marks_of_a_text_editor_change_nothing() {
    let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
    let doctype = r#"<!DOCTYPE map SYSTEM "http://mapeditor.org/dtd/1.0/map.dtd">"#;
    let map = tmx(CSV, OBJECTS);
    for text in [
        format!("{declaration}\n{doctype}\n{map}"),
        format!("\n<!-- Mine -->\n{declaration}{map}\nthe end"),
        format!("<!DOCTYPE map [<!ENTITY a 'Sky'>]>{}", map.replace("Ground", "Ground &a; & &lt;")),
    ] {
        assert_eq!(drawn(&open(&[("a.tmx", &text)], "").unwrap()), ".oG ##^ [0.5, 1]", "{text}");
    }
}

#[test]
fn an_infinite_map_is_moved_to_the_origin() {
    assert_eq!(drawn(&open(&[("a.tmx", &infinite([-2, 0]))], "").unwrap()), "... #.# [0.5, 1]");
}

#[test]
fn with_no_start_the_largest_open_area_is_chosen_and_spikes_are_avoided() {
    let data = r#"<data encoding="csv">0,1,0,0, 1,1,2,1, 1,1,1,1</data>"#;
    let map = tmx(data, "").replace(r#"width="3" height="2""#, r#"width="4" height="3""#);
    let file = open(&[("a.tmx", &map)], "").unwrap();
    assert_eq!(drawn(&file), ".#.. ##^# #### [3.5, 1]");
    assert!(file.notes[1].ends_with("was chosen; to move it, change [map] start = [3.5, 1]"));
}

#[test]
fn a_full_map_starts_on_top_and_its_export_and_hash_keep_that() {
    let file = open(&[("a.tmx", &tmx(&packed("", &[1; 6]), ""))], "").unwrap();
    assert_eq!(drawn(&file), "### ### [0.5, 0]");
    let level = file.as_written();
    let read = |text: &str| parse(text).unwrap().level(level.tuning);
    assert_eq!(read(&level.to_toml()), level);
    assert_ne!(level_hash(&read(&level.to_toml().replace("[0.5,", "[1.5,"))), level_hash(&level));
}

#[test]
fn an_editors_file_opens_directly_reloads_and_saves_beside_itself() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("It's é.TMX");
    fs::write(&path, tmx(CSV, "")).unwrap();
    let file = open_level(&path).unwrap();
    assert_eq!((file.name.as_str(), file.files()), ("It's é", vec![path.clone()]));
    fs::write(&path, tmx(CSV, OBJECTS)).unwrap();
    assert_eq!(drawn(&file.read_again(&Disk).unwrap()), ".oG ##^ [0.5, 1]");
    let saved =
        save_level(&file, &[(Constant::named("movement", "run_speed"), Value::Decimal(4.0))]);
    assert_eq!(saved.unwrap().files(), [path.with_extension("toml"), path]);
}

#[test]
fn what_is_unsupported_or_past_a_limit_is_refused_by_name() {
    let map = tmx(CSV, "");
    let element = |attributes| {
        format!("<a{}/>", (0..attributes).map(|n| format!(" a{n}=''")).collect::<String>())
    };
    let cases = [
        ("a.tmx", tmx(CSV, &element(65)), "", "64 attributes"),
        ("a.tmx", tmx(CSV, &element(10).repeat(100_000)), "", "1000000 in all"),
        ("a.tmx", tmx(CSV, &group("A", "<object x='nan'/>")), "", "a.tmx:4:"),
        ("a.tmx", tmx(CSV, &group("A", "<object gid='1.5'/>")), "", "`gid` needs a number"),
        ("a.tmx", map.replace("tilewidth", "a"), "", "missing field `tilewidth`"),
        ("a.tmx", "<tileset tilewidth='8' tileheight='8'/>".into(), "", "not a Tiled map"),
        ("a.tmx", map.replace("orthogonal", "isometric"), "", "isometric maps"),
        ("a.tmx", map.replace("layer", "imagelayer"), "", "no tile layer"),
        ("a.tmx", tmx(&packed("lzma", &[1; 6]), ""), "", "`lzma` compression"),
        ("a.tmx", tmx(&packed("zlib", &[1; 100_000]), ""), "", "more cells than the 6"),
        ("a.tmx", infinite([i32::MIN, i32::MAX]), "", "too large"),
        ("a.tmx", tmx(CSV, &("<group>".repeat(9999) + &"</group>".repeat(9999))), "", "nested"),
        ("a.tmx", tmx(CSV, &"<a/>".repeat(250_000)), "", "250000 elements"),
        ("a.tmx", map.clone(), "layer = 'Sea'", "it has: Background, Ground"),
        ("a.tmx", map.clone(), "tiles = 'P'", "both `tiles` and `file`"),
        ("a.tmx", map.clone(), "start = [9, 9]", "outside the map"),
        ("a.tmx", map, "glyphs.1 = 'x'", "one glyph"),
        ("a.tmj", "{}".into(), "", "not a whole Tiled file"),
        ("a.tmj", format!("[{}]", "{},".repeat(1_000_000)), "", "1000000 objects and lists"),
        ("a.tmj", "\n".into(), "", "a.tmj is empty"),
        ("a.tsj", "{}".into(), "", "give a map that uses it"),
        ("a.tmx", tmx(CSV, ""), "layer = ['Ground', 'Sea']", "no usable layer `Sea`"),
        ("a.tmx", tmx(CSV, ""), "layer = []", "a list of 1 to 256"),
        ("a.tmx", tmx(CSV, ""), "layer = [1]", "must be a name"),
        ("a.ldtk", ldtk().replace("Wid\": 4", "Wid\": 4000000000"), "", "too large"),
        ("a.ldtk", ldtk().replace("[12, 8]", "null"), "", "a.ldtk:7:"),
    ];
    for (name, text, keys, cause) in cases {
        let shown = open(&[(name, &text)], keys).unwrap_err().brief();
        assert!(shown.contains(cause), "{shown}");
    }
}

fn any_mangled_map() -> impl Strategy<Value = (&'static str, String)> {
    const PIECES: &str = "[0-9]{1,10}|e99|[\\[\\]{}<>/&\",.Aé\u{1b}-]{0,2}";
    let maps = vec![
        ("a.ldtk", ldtk()),
        ("a.tmx", tmx(CSV, OBJECTS)),
        ("a.tmx", infinite([-2, 0])),
        ("a.tmx", objects::every_shape()),
        ("a.tmx", objects::every_shape().replace("<map ", "<map infinite='1' ")),
        ("a.tmj", formats::JSON.to_owned()),
        ("a.json", formats::OLD_JSON.to_owned()),
        ("a.tmx", tmx(&packed("zstd", &[1; 6]), "")),
    ];
    prop::sample::select(maps)
        .prop_flat_map(|(name, text)| (Just(name), mangled(&text, 2, 2, PIECES)))
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_mangled_map_of_either_editor_is_read_or_refused_but_never_panics(
        (name, text) in any_mangled_map(),
    ) {
        match open(&[(name, &text)], "") {
            Ok(file) => {
                prop_assert!(![&file.notes[..], &file.details].concat().concat().contains(char::is_control));
                let level = file.as_written();
                prop_assert_eq!(parse(&level.to_toml()).unwrap().course, level.course);
            }
            Err(problem) => prop_assert!(problem.to_string().contains(name), "{}", problem),
        }
    }
}
