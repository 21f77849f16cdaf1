//! The numbers of a layer, in each way that editors write them. Nothing is unpacked past the
//! count that the layer states.

use std::io::Read;

use base64::Engine;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::I64Vec2;
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::drawing::TileLayer;
use crate::level::Map;
use crate::level::map::MOST_TILES;
use crate::text::Problem;

/// Enough for the largest map. Zstandard unpacks a whole window before it hands anything over.
const LARGEST_WINDOW_BYTES: u64 = 32 << 20;

/// A block's cells as they are written. Only the layers in use are unpacked.
#[derive(Default)]
pub(super) enum Encoded {
    Csv(String),
    Base64 {
        text: String,
        compression: String,
    },
    /// The index and number of each cell that is not empty.
    Sparse(Vec<(usize, u32)>),
    /// In an encoding of this name, which is not known.
    Other(String),
    #[default]
    Missing,
}

impl Encoded {
    /// Row after row. Zero is an empty cell.
    pub fn unpack(&self, count: usize) -> Result<Vec<u32>, Problem> {
        match self {
            Self::Csv(text) => from_csv(text, count),
            Self::Base64 { text, compression } => from_base64(text, compression, count),
            Self::Sparse(filled) => {
                let mut numbers = vec![0; count];
                for &(index, number) in filled.iter().filter(|(index, _)| *index < count) {
                    numbers[index] = number;
                }
                Ok(numbers)
            }
            Self::Other(name) => Err(Problem::new(format!("`{name}` encoding is not supported"))),
            Self::Missing => Err(Problem::new("the layer has no data")
                .help("save the map again from a current version of its editor")),
        }
    }
}

/// A layer's numbers, block by block.
pub(super) struct Cells<'a> {
    layer: &'a TileLayer,
    blocks: Vec<Vec<u32>>,
}

/// A cell that is not empty.
#[derive(Clone, Copy)]
pub(super) struct Filled {
    pub cell: I64Vec2,
    pub number: u32,
    /// The cell above it is empty, or in another block.
    pub is_top: bool,
}

impl TileLayer {
    /// How many cells it has, empty ones too.
    pub fn area(&self) -> usize {
        let areas = self.blocks.iter().map(|block| block.size.x.saturating_mul(block.size.y));
        areas.fold(0, i64::saturating_add).try_into().unwrap_or(usize::MAX)
    }

    /// A refusal comes with the index of the block at fault.
    pub fn unpack(&self) -> Result<Cells<'_>, (usize, Problem)> {
        if let [only] = &self.blocks[..] {
            check_size(only.size).map_err(|problem| (0, problem))?;
        }
        if self.area() > MOST_TILES {
            return Err((0, Problem::new(format!("the chunks hold over {MOST_TILES} tiles"))));
        }
        let blocks = self.blocks.iter().enumerate().map(|(index, block)| {
            block.cells.unpack(block.size.element_product() as usize).map_err(|why| (index, why))
        });
        Ok(Cells { layer: self, blocks: blocks.collect::<Result<_, _>>()? })
    }
}

impl Cells<'_> {
    pub fn filled(&self) -> impl Iterator<Item = Filled> {
        self.layer.blocks.iter().zip(&self.blocks).flat_map(|(block, numbers)| {
            let width = block.size.x as usize;
            let filled = numbers.iter().enumerate().filter(|(_, number)| **number != 0);
            filled.map(move |(index, &number)| Filled {
                cell: block.corner + I64Vec2::new((index % width) as i64, (index / width) as i64),
                number,
                is_top: index < width || numbers[index - width] == 0,
            })
        })
    }
}

pub(super) fn check_size(size: I64Vec2) -> Result<(), Problem> {
    let [width, height] = size.to_array().map(|side| side.try_into().unwrap_or(usize::MAX));
    Map::check_size(width, height)
}

fn from_csv(text: &str, count: usize) -> Result<Vec<u32>, Problem> {
    let number = |word: &str| {
        word.parse().map_err(|_| Problem::new(format!("`{word:.20}` is not a cell's number")))
    };
    let words = text.trim().split_terminator(',').map(str::trim);
    exactly(count, words.take(count + 1).map(number).collect::<Result<_, _>>()?)
}

fn from_base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, Problem> {
    let damaged = |error: &dyn std::fmt::Display| {
        Problem::new(format!("the layer's data is damaged: {error}"))
    };
    let packed = base64::prelude::BASE64_STANDARD
        .decode(text.split_ascii_whitespace().collect::<String>())
        .map_err(|error| damaged(&error))?;
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => {
            let mut decoder = FrameDecoder::new();
            decoder.set_max_window_size(LARGEST_WINDOW_BYTES);
            let stream = StreamingDecoder::new_with_decoder(&packed[..], decoder);
            Box::new(stream.map_err(|error| damaged(&error))?)
        }
        _ => {
            return Err(Problem::new(format!("`{compression}` compression is not supported"))
                .help("allowed: zlib, gzip, zstd or none"));
        }
    };
    let mut bytes = Vec::new();
    unpacker
        .take(4 * (count as u64 + 1))
        .read_to_end(&mut bytes)
        .map_err(|error| damaged(&error))?;
    exactly(count, bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

fn exactly(count: usize, numbers: Vec<u32>) -> Result<Vec<u32>, Problem> {
    if numbers.len() == count {
        return Ok(numbers);
    }
    let amount = if numbers.len() > count { "more" } else { "fewer" };
    Err(Problem::new(format!("the layer holds {amount} cells than the {count} of its size"))
        .help("save the map again from its editor"))
}
