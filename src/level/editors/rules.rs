//! What the names in an editor's map mean, and the level's `[map.glyphs]` that overrides them.

use std::cell::Cell;
use std::collections::BTreeMap;

use crate::level::Tile;
use crate::level::section::Section;
use crate::text::Problem;

/// Matched against a whole name, so that `EnemySpawn` is no start.
const THINGS: [(Tile, &str); 6] = [
    (Tile::Start, "player start spawn hero playerstart playerspawn startpoint spawnpoint"),
    (Tile::Coin, "coin gem pickup collectible collectable"),
    (Tile::Goal, "goal exit finish end flag levelend levelexit"),
    (Tile::Checkpoint, "checkpoint savepoint"),
    (Tile::Spring, "spring bouncer trampoline jumppad"),
    (Tile::Spikes, "spike hazard"),
];
const SCENERY: &str = "background bg decor decoration deco shadow sky";
/// Matched against each word of a name, in this order.
const TERRAIN: [(Tile, &str); 6] = [
    (Tile::Empty, SCENERY),
    (Tile::Empty, "ladder water rope vine air empty"),
    (Tile::Spikes, "spike lava hazard acid"),
    (Tile::OneWay, "oneway jumpthrough jumpthru semisolid"),
    (Tile::SlopeUp, "slopeup"),
    (Tile::SlopeDown, "slopedown"),
];
/// Best first.
const SOLID_LAYERS: &str = "collision collider solid wall ground terrain platform floor main";

pub(super) struct Rules {
    /// By key in lower case: the tile, and whether anything has matched.
    overrides: BTreeMap<String, (Tile, Cell<bool>)>,
}

impl Rules {
    pub fn read(map: &Section) -> Result<Self, Problem> {
        let mut overrides = BTreeMap::new();
        let Some(section) = map.section("glyphs")? else { return Ok(Self { overrides }) };
        for (key, _) in section.table.iter() {
            let glyph = section.text(key)?.and_then(|text| text.parse().ok());
            let Some(tile) = glyph.and_then(Tile::from_glyph) else {
                let problem = Problem::new(format!("`{key}` must be one glyph"));
                let allowed = format!("allowed: {}", Tile::legend());
                return Err(section.at_value(key, problem.help(allowed)));
            };
            if overrides.insert(key.to_lowercase(), (tile, Cell::new(false))).is_some() {
                let problem = Problem::new(format!("`{key}` is given twice"));
                return Err(section.at_key(key, problem.help("letter case does not matter here")));
            }
        }
        Ok(Self { overrides })
    }

    fn overridden(&self, name: &str) -> Option<Tile> {
        let (tile, used) = self.overrides.get(&name.to_lowercase())?;
        used.set(true);
        Some(*tile)
    }

    /// The values and tile ids that have an override.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.overrides.keys().filter_map(|key| key.parse().ok())
    }

    pub fn unused(&self) -> impl Iterator<Item = &String> {
        self.overrides.iter().filter(|(_, (_, used))| !used.get()).map(|(key, _)| key)
    }

    /// What a filled cell of the chosen layer is.
    pub fn cell(&self, number: u32, name: &str) -> Tile {
        let words = words(name);
        let terrain =
            || TERRAIN.iter().find(|(_, names)| mentions(&words, names)).map(|rule| rule.0);
        let overridden = self.overridden(&number.to_string()).or(self.overridden(name));
        overridden.or_else(|| thing(name)).or_else(terrain).unwrap_or(Tile::Solid)
    }

    /// What an entity or object with these names is, if anything.
    pub fn marker(&self, names: &[String]) -> Option<Tile> {
        let overridden = names.iter().find_map(|name| self.overridden(name));
        overridden.or_else(|| names.iter().find_map(|name| thing(name)))
    }
}

/// The layer most likely to be the solid one.
pub(super) fn usual_layer(names: &[&str]) -> usize {
    let rank = |index: &usize| {
        let words = words(names[*index]);
        let solidity = SOLID_LAYERS.split(' ').position(|name| mentions(&words, name));
        (mentions(&words, SCENERY), solidity.unwrap_or(usize::MAX))
    };
    (0..names.len()).min_by_key(rank).unwrap_or(0)
}

fn thing(name: &str) -> Option<Tile> {
    let whole = [words(name).concat()];
    THINGS.iter().find(|(_, names)| mentions(&whole, names)).map(|rule| rule.0)
}

/// Whether a word, or two in a row, is one of `names` or its plural.
fn mentions(words: &[String], names: &str) -> bool {
    let is_named =
        |word: &str| names.split(' ').any(|name| matches!(word.strip_prefix(name), Some("" | "s")));
    words.iter().any(|word| is_named(word)) || words.windows(2).any(|two| is_named(&two.concat()))
}

/// `OneWay_2` gives `one` and `way`.
fn words(name: &str) -> Vec<String> {
    const LONGEST_NAME: usize = 200;
    let (mut spaced, mut after_lower_case) = (String::new(), false);
    for character in name.chars().take(LONGEST_NAME) {
        if after_lower_case && character.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphabetic() { character } else { ' ' });
        after_lower_case = character.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
