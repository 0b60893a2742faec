//! Hands a queue's games to workers elsewhere, and takes them back in any order.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::audit::Play;
use super::players::Mishap;
use super::queue::Queue;
use super::record::Finished;
use super::schedule::Fixture;

/// Whatever plays games in place of this process's threads.
pub(crate) trait Remote: Send + Sync {
    /// Sends `games` on their way, and waits a moment. Gives the games that have come back, and how far
    /// the games handed out may now run ahead of those recorded.
    fn exchange(&self, games: Vec<Fixture>) -> Result<(Vec<Finished>, usize), Mishap>;
}

/// Works for `queue` until it is empty or halted. `game_at` makes the game with an index out of the games
/// that it asks for: itself, and under adjudication the earlier checks. While one of them is missing, the
/// attempt is broken off, and it is made again when that game has come back.
pub(super) fn work(
    queue: &Queue,
    remote: &dyn Remote,
    game_at: &dyn Fn(u64, Play<'_>) -> Result<Finished, Mishap>,
) -> Result<(), Mishap> {
    // By the number of each game that is out, the indices that wait for it.
    let mut waiting = BTreeMap::<u64, Vec<u64>>::new();
    let (mut arrived, mut lead) = (Vec::<Finished>::new(), 1);
    while !(queue.is_halted() || waiting.is_empty() && queue.is_all_claimed()) {
        let back = BTreeMap::from_iter(arrived.into_iter().map(|game| (game.record.game, game)));
        let mut due = Vec::from_iter(back.keys().filter_map(|game| waiting.remove(game)).flatten());
        due.extend(std::iter::from_fn(|| queue.claim_within(lead)));
        due.sort_unstable();
        let mut wanted = Vec::new();
        for index in due {
            let missing = RefCell::new(None);
            let attempt = game_at(index, &|fixture| {
                back.get(&fixture.game).cloned().ok_or_else(|| {
                    missing.replace(Some(fixture.clone()));
                    Mishap::Halted
                })
            });
            match missing.into_inner() {
                None => queue.deliver(index, attempt?),
                Some(fixture) => {
                    let indices = waiting.entry(fixture.game).or_default();
                    wanted.extend(indices.is_empty().then_some(fixture));
                    indices.push(index);
                }
            }
        }
        (arrived, lead) = remote.exchange(wanted)?;
    }
    Ok(())
}
