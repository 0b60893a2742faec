//! Players between games. The threads share them, so that a bot has few more than play at once.

use std::sync::Mutex;

use super::players::Contestant;
use crate::engine;
use crate::game::{Game, MAX_SEATS};
use crate::system::lock;

/// How many bots keep their players, beyond a full table for each thread.
const SPARE_BOTS: usize = 128;
/// What idle built-in engines may hold, in all and more for each thread. They are quick to make again.
const SPARE_MEBIBYTES: (usize, usize) = (96, 16);

pub(super) struct IdlePlayer<G: Game> {
    /// Its bot's number, which no other bot of the pool has had.
    pub(super) owner: u64,
    pub(super) is_outside: bool,
    /// The group of its last game, or 0.
    pub(super) group: u64,
    pub(super) player: Box<dyn Contestant<G>>,
}

/// The longest idle comes first.
pub(super) struct Idle<G: Game>(Mutex<Vec<IdlePlayer<G>>>);

impl<G: Game> Idle<G> {
    pub(super) fn new() -> Self {
        Self(Mutex::default())
    }

    pub(super) fn put(&self, player: IdlePlayer<G>) {
        lock(&self.0).push(player);
    }

    /// A player of `owner` for a game of `group`. The games of a group have the same throws, so an outside
    /// process only ever moves on to later groups, and never sees a throw twice.
    pub(super) fn take(&self, owner: u64, group: u64) -> Option<Box<dyn Contestant<G>>> {
        let may_know_throws = |idle: &IdlePlayer<G>| G::HAS_CHANCE && idle.is_outside && idle.group >= group;
        let mut idle = lock(&self.0);
        let at = idle.iter().rposition(|idle| idle.owner == owner && !may_know_throws(idle))?;
        Some(idle.remove(at).player)
    }

    /// Asks of the latest idle first. All that leave are told before any is waited for.
    pub(super) fn dismiss(&self, mut is_leaving: impl FnMut(&IdlePlayer<G>) -> bool) {
        let mut idle = lock(&self.0);
        idle.reverse();
        let mut leaving = Vec::from_iter(idle.extract_if(.., |idle| is_leaving(idle)));
        idle.reverse();
        drop(idle);
        leaving.iter_mut().for_each(|idle| idle.player.dismiss());
    }

    /// Lets the longest idle go before memory is taken for another. Outside engines may be slow to
    /// start, so they may hold a quarter of the machine's.
    pub(super) fn make_room(&self, threads: usize, seats: usize) {
        let outside = engine::system_limit().map_or(usize::MAX, |bytes| (bytes >> 22) as usize);
        let mut room = [SPARE_MEBIBYTES.0 + SPARE_MEBIBYTES.1 * threads, outside];
        let each = if G::HAS_CHANCE { seats } else { 1 };
        let mut places = 0..SPARE_BOTS * each + threads * MAX_SEATS;
        self.dismiss(|idle| {
            let room = &mut room[usize::from(idle.is_outside)];
            let left = room.checked_sub(idle.player.mebibytes()).filter(|_| places.next().is_some());
            left.map(|left| *room = left).is_none()
        });
    }
}

impl<G: Game> Drop for Idle<G> {
    fn drop(&mut self) {
        self.dismiss(|_| true);
    }
}
