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
use crate::cpu::with_cpu;
use crate::game::MAX_SEATS;
use crate::search::net_file::{self, Format, NetFileError};
use crate::yut::Position;

/// For each net: its number of players, its packed rows, and its head. All but the rows is 16-bit numbers.
const FORMAT: Format = Format { tag: *b"YUT-NET\n", version: 2, name: "a Yut Nori net" };
/// Its rows are 16-bit numbers too, and it has none for `Shortcuts`, `Retrace` or pairs of stacks.
const FORMAT_1: Format = Format { version: 1, ..FORMAT };

fn embedded() -> Cow<'static, [u8]> {
    net_file::built_in!("yut.net")
}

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
    pub fn load(path: Option<&Path>, players: usize) -> Result<Self, NetFileError> {
        static DECODED: [OnceLock<Net>; MAX_SEATS + 1] = [const { OnceLock::new() }; MAX_SEATS + 1];
        match (path, DECODED[players].get()) {
            (Some(path), _) => Self::decode(&net_file::read(path)?, players),
            (None, Some(net)) => Ok(net.clone()),
            (None, None) => {
                Self::decode(&embedded(), players).map(|net| DECODED[players].get_or_init(|| net).clone())
            }
        }
    }

    /// The checksum of the file that `load` would read.
    pub(crate) fn checksum(path: Option<&Path>) -> Result<u32, NetFileError> {
        let bytes = path.map(net_file::read).transpose()?.map_or_else(embedded, Cow::Owned);
        Ok(net_file::checksum(&bytes))
    }

    /// The bytes of a file that holds `nets`.
    pub fn encode(nets: &[Self]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Self { players, layers } in nets {
            bytes.extend((*players as u16).to_le_bytes());
            let rows = layers.rows.iter().copied().chain(std::iter::repeat(Row::zeroed()));
            bytes.extend(rows.take(inputs::rows(*players)).flat_map(|row| row.pack()));
            let head: &[i16] = bytemuck::cast_slice(bytemuck::bytes_of(&*layers.head));
            bytes.extend(head.iter().flat_map(|number| number.to_le_bytes()));
        }
        FORMAT.seal(&bytes)
    }

    /// Every net in a file.
    #[cfg(feature = "solvers")]
    pub fn load_all(path: &Path) -> Result<Vec<Self>, NetFileError> {
        let bytes = net_file::read(path)?;
        (2..=MAX_SEATS).filter_map(|players| Self::find(&bytes, players).transpose()).collect()
    }

    #[cfg(feature = "solvers")]
    pub fn parts(&self) -> (usize, &Layers) {
        (self.players, &self.layers)
    }

    fn decode(bytes: &[u8], wanted: usize) -> Result<Self, NetFileError> {
        Self::find(bytes, wanted)?.ok_or(NetFileError::Content("it has no net for this number of Players"))
    }

    fn find(bytes: &[u8], wanted: usize) -> Result<Option<Self>, NetFileError> {
        let (mut rest, version) = match FORMAT.open(bytes) {
            Err(NetFileError::Version { found: 1, .. }) => (FORMAT_1.open(bytes)?, FORMAT_1.version),
            payload => (payload?, FORMAT.version),
        };
        while let Some((players, tail)) = rest.split_first_chunk() {
            let players = usize::from(u16::from_le_bytes(*players));
            if !(2..=MAX_SEATS).contains(&players) {
                return Err(NetFileError::Content("a net is for 2, 3 or 4 players"));
            }
            let row_bytes = match version {
                1 => inputs::first_rows(players) * size_of::<Row>(),
                _ => inputs::rows(players) * size_of::<PackedRow>(),
            };
            let (weights, tail) = (tail.split_at_checked(row_bytes + size_of::<Head>()))
                .ok_or(NetFileError::Content("a net has too few weights"))?;
            if players == wanted {
                let (mut rows, mut head) =
                    (vec![Row::zeroed(); inputs::unpaired_rows(players)], Box::new(Head::zeroed()));
                if version == FORMAT.version {
                    rows = weights[..row_bytes].as_chunks().0.iter().map(Row::unpack).collect();
                } else {
                    read_numbers(&weights[..row_bytes], bytemuck::cast_slice_mut(&mut rows));
                }
                read_numbers(
                    &weights[row_bytes..],
                    bytemuck::cast_slice_mut(bytemuck::bytes_of_mut(&mut *head)),
                );
                return Ok(Some(Self::new(players, Layers { rows, head })));
            }
            rest = tail;
        }
        Ok(None)
    }
}

fn read_numbers(bytes: &[u8], numbers: &mut [i16]) {
    numbers
        .iter_mut()
        .zip(bytes.as_chunks().0)
        .for_each(|(number, &bytes)| *number = i16::from_le_bytes(bytes));
}

impl Evaluator for Net {
    const TRUST: Trust = Trust { margin: 0.015, plans: 3 };

    fn estimate(&self, position: &Position) -> Chances {
        debug_assert_eq!(self.players, usize::from(position.variant().players));
        let with_pairs = self.layers.rows.len() > inputs::unpaired_rows(self.players);
        with_cpu!(cpu => softmax(position, self.layers.scores(cpu, Inputs::new().of(position, with_pairs))))
    }
}
