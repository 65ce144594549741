//! Runs two models at once, so that a tensor of the first waits only briefly for its counterpart.

use std::io;
use std::sync::mpsc;

use crate::base::Result;

/// How many items the producer may be ahead.
const LEAD: usize = 1;

/// Gives `consume` the items that `produce` makes. The error of `produce` comes first.
///
/// With `can_hold_all`, one runs after the other, which spares a thread.
pub fn run<T: Send, R>(
    can_hold_all: bool,
    produce: impl FnOnce(&mut dyn FnMut(T)) -> Result<()> + Send,
    consume: impl FnOnce(&mut dyn Iterator<Item = T>) -> Result<R>,
) -> Result<R> {
    if can_hold_all {
        let mut items = Vec::new();
        produce(&mut |item| items.push(item))?;
        return consume(&mut items.into_iter());
    }
    // Every thread of the current pool may be a consumer that waits.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().map_err(io::Error::other)?;
    let (sender, receiver) = mpsc::sync_channel(LEAD);
    let mut produced = Ok(());
    let consumed = pool.in_place_scope(|scope| {
        let produced = &mut produced;
        // Sending fails only once the consumer needs no more.
        scope.spawn(move |_| *produced = produce(&mut |item| _ = sender.send(item)));
        consume(&mut receiver.into_iter())
    });
    produced.and(consumed)
}

#[test]
fn the_producer_stays_close_to_the_consumer() {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    let sent = AtomicUsize::new(0);
    let produce = |send: &mut dyn FnMut(usize)| {
        for item in 0..100 {
            send(item);
            sent.fetch_add(1, SeqCst);
        }
        Ok(())
    };
    let lead = |item: usize| sent.load(SeqCst).saturating_sub(item + 1);
    let longest = run(false, produce, |items| Ok(items.take(50).map(lead).max()));
    assert!(longest.unwrap().unwrap() <= LEAD);
    assert_eq!(sent.into_inner(), 100);
}
