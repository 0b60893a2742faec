//! The learned evaluation: one small net for each number of players, under every rule option.

pub mod inputs;
pub mod layers;

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use bytemuck::Zeroable;

use self::inputs::Inputs;
use self::layers::{Head, Layers, PackedRow, Row};
use super::softmax::softmax;
use super::{Chances, Evaluator, Trust};
use crate::container::{self, FileError, Format};
use crate::cpu::with_cpu;
use crate::game::MAX_SEATS;
use crate::search::net_file;
use crate::yut::Position;

/// For each net: its number of players, its packed rows, and its head. All but the rows is 16-bit numbers.
/// In version 1 the rows are too, and there are none for `Shortcuts`, `Retrace` or pairs of stacks.
const FORMAT: Format = Format { tag: *b"YUT-NET\n", version: 2, name: "a Yut Nori net" };

/// The net for one number of players. Clones share the weights.
#[derive(Clone, Debug)]
pub struct Net {
    players: usize,
    layers: Arc<Layers>,
}

impl Net {
    pub fn new(players: usize, layers: Layers) -> Self {
        debug_assert!([inputs::rows(players), inputs::unpaired_rows(players)].contains(&layers.rows.len()));
        Self { players, layers: Arc::new(layers) }
    }

    /// The net for `players` from a file, or from the program itself.
    pub fn load(path: Option<&Path>, players: usize) -> Result<Self, FileError> {
        static DECODED: [OnceLock<Net>; MAX_SEATS + 1] = [const { OnceLock::new() }; MAX_SEATS + 1];
        match (path, DECODED[players].get()) {
            (Some(path), _) => Self::decode(&container::read(path)?, players),
            (None, Some(net)) => Ok(net.clone()),
            (None, None) => Self::decode(&Self::embedded_file(), players)
                .map(|net| DECODED[players].get_or_init(|| net).clone()),
        }
    }

    pub(crate) fn embedded_file() -> Cow<'static, [u8]> {
        net_file::built_in!("yut.net")
    }

    /// The bytes of a file that holds `nets`.
    pub fn encode(nets: &[Self]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Self { players, layers } in nets {
            bytes.extend((*players as u16).to_le_bytes());
            let rows = layers.rows.iter().copied().chain(std::iter::repeat(Row::zeroed()));
            bytes.extend(rows.take(inputs::rows(*players)).flat_map(|row| row.pack()));
            bytes.extend(bytemuck::bytes_of(&*layers.head));
        }
        FORMAT.seal(&bytes)
    }

    /// Every net in a file.
    #[cfg(feature = "solvers")]
    pub fn load_all(path: &Path) -> Result<Vec<Self>, FileError> {
        let bytes = container::read(path)?;
        (2..=MAX_SEATS).filter_map(|players| Self::find(&bytes, players).transpose()).collect()
    }

    #[cfg(feature = "solvers")]
    pub fn parts(&self) -> (usize, &Layers) {
        (self.players, &self.layers)
    }

    fn decode(bytes: &[u8], wanted: usize) -> Result<Self, FileError> {
        Self::find(bytes, wanted)?.ok_or(FileError::Content("it has no net for this number of Players"))
    }

    fn find(bytes: &[u8], wanted: usize) -> Result<Option<Self>, FileError> {
        let (version, mut rest) = FORMAT.open(bytes)?;
        while let Some((players, tail)) = rest.split_first_chunk() {
            let players = usize::from(u16::from_le_bytes(*players));
            if !(2..=MAX_SEATS).contains(&players) {
                return Err(FileError::Content("a net is for 2, 3 or 4 players"));
            }
            let row_bytes = match version {
                1 => inputs::first_rows(players) * size_of::<Row>(),
                _ => inputs::rows(players) * size_of::<PackedRow>(),
            };
            let (weights, tail) = (tail.split_at_checked(row_bytes + size_of::<Head>()))
                .ok_or(FileError::Content("a net has too few weights"))?;
            if players == wanted {
                let (rows, head) = weights.split_at(row_bytes);
                let rows = if version == 1 {
                    let known = bytemuck::pod_collect_to_vec(rows).into_iter();
                    known
                        .chain(std::iter::repeat(Row::zeroed()))
                        .take(inputs::unpaired_rows(players))
                        .collect()
                } else {
                    rows.as_chunks().0.iter().map(Row::unpack).collect()
                };
                let head = Box::new(bytemuck::pod_read_unaligned(head));
                return Ok(Some(Self::new(players, Layers { rows, head })));
            }
            rest = tail;
        }
        Ok(None)
    }
}

impl Evaluator for Net {
    const TRUST: Trust = Trust { margin: 0.015, plans: 3 };

    fn estimate(&self, position: &Position) -> Chances {
        debug_assert_eq!(self.players, usize::from(position.variant().players));
        let with_pairs = self.layers.rows.len() > inputs::unpaired_rows(self.players);
        with_cpu!(cpu => softmax(position, self.layers.scores(cpu, Inputs::default().of(position, with_pairs))))
    }
}
