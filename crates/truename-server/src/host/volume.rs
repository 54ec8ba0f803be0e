//! How much one player may make others read.
//!
//! A player is charged for the most that they make any one other receive. Their next line waits until
//! their debt is down to their credit. So after a `say` of 8 KB, they wait for about a second and a
//! half, and nobody gets more from them at once than their credit, a paused line and one command: 12 KB.
//!
//! Someone with many characters has one more allowance, for their address. It holds up only the
//! characters there who have lately been noisy, and those take turns.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::admission::counted_as;

#[derive(Clone, Copy)]
struct Allowance {
    bytes_a_second: f64,
    credit: f64,
}

/// A quarter of what a 128 kbit/s link carries, and an address has half.
const PLAYER: Allowance = Allowance { bytes_a_second: 4096.0, credit: 3072.0 };
const ADDRESS: Allowance = Allowance { bytes_a_second: 8192.0, credit: 4096.0 };
/// A player who is within this, counting what they type too, is not noisy.
const QUIET: Allowance = Allowance { bytes_a_second: 100.0, credit: 1024.0 };
/// However much a player has said, they count as quiet again after this.
const LONGEST_NOISY: Duration = Duration::from_secs(300);

/// A prompt, or a message's brackets, go with each text.
const OVERHEAD: usize = 32;
/// With more listeners than this, the total counts for more than the most, for the server's own sake.
const CROWD: usize = 64;

/// When it will have been paid.
#[derive(Clone, Copy)]
struct Debt(Instant);

impl Debt {
    fn add(&mut self, bytes: usize, allowance: Allowance, now: Instant) {
        self.0 = self.0.max(now) + Duration::from_secs_f64(bytes as f64 / allowance.bytes_a_second);
    }

    fn wait(self, allowance: Allowance, now: Instant) -> Duration {
        let credit = Duration::from_secs_f64(allowance.credit / allowance.bytes_a_second);
        self.0.saturating_duration_since(now).saturating_sub(credit)
    }
}

struct Debts {
    own: Debt,
    noise: Debt,
}

/// Players are known by their folded names, so that connecting again clears nothing.
#[derive(Default)]
pub struct Volume {
    by_name: FxHashMap<String, Debts>,
    by_address: FxHashMap<IpAddr, Debt>,
}

/// About how many bytes a text takes on the wire, once it is wrapped or escaped.
pub fn size_of_text(text: &str) -> usize {
    OVERHEAD + text.len() + text.len() / 8 + text.matches(['"', '\\']).count()
}

impl Volume {
    /// `sizes` are what each listener was sent.
    pub fn charge(&mut self, name: &str, address: IpAddr, sizes: &[usize], now: Instant) {
        let most = sizes.iter().copied().max().unwrap_or(0);
        let bytes = most.max(sizes.iter().sum::<usize>() / CROWD);
        self.debts(name, now).own.add(bytes, PLAYER, now);
        self.add_noise(name, most, now);
        self.by_address.entry(counted_as(address)).or_insert(Debt(now)).add(most, ADDRESS, now);
    }

    /// A long line may be a flood to come.
    pub fn add_noise(&mut self, name: &str, bytes: usize, now: Instant) {
        let noise = &mut self.debts(name, now).noise;
        noise.add(bytes, QUIET, now);
        noise.0 = noise.0.min(now + LONGEST_NOISY);
    }

    /// How long until a player may go on.
    pub fn wait(&self, name: &str, address: IpAddr, now: Instant) -> Duration {
        let Some(debts) = self.by_name.get(name) else { return Duration::ZERO };
        let is_noisy = !debts.noise.wait(QUIET, now).is_zero();
        let own = debts.own.wait(PLAYER, now);
        match self.by_address.get(&counted_as(address)) {
            Some(shared) if is_noisy => own.max(shared.wait(ADDRESS, now)),
            _ => own,
        }
    }

    /// Forgets the debts that have been paid.
    pub fn tidy(&mut self, now: Instant) {
        self.by_name.retain(|_, debts| debts.own.0.max(debts.noise.0) > now);
        self.by_address.retain(|_, debt| debt.0 > now);
    }

    fn debts(&mut self, name: &str, now: Instant) -> &mut Debts {
        self.by_name.entry(name.to_owned()).or_insert(Debts { own: Debt(now), noise: Debt(now) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HERE: IpAddr = IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 1));

    /// What one listener gets in a minute from players who each send a text as often as they may.
    fn received(names: &[&str], size: usize) -> usize {
        let (mut volume, start, mut total) = (Volume::default(), Instant::now(), 0);
        for now in (0..6000).map(|tick| start + Duration::from_millis(tick * 10)) {
            for name in names {
                if volume.wait(name, HERE, now).is_zero() {
                    volume.charge(name, HERE, &[size; 20], now);
                    total += size;
                }
            }
            volume.tidy(now);
        }
        total
    }

    #[test]
    fn one_player_gets_four_kilobytes_a_second_in_texts_of_any_size() {
        for size in [100, 1000, 9000] {
            let extra = received(&["ann"], size) - 60 * 4096;
            assert!(extra <= 12 << 10, "{size}: {extra}");
        }
    }

    #[test]
    fn many_characters_at_one_address_get_twice_that() {
        let names = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"];
        for size in [100, 1000, 9000] {
            assert!(received(&names, size) < 60 * 8192 + (100 << 10), "{size}");
        }
    }

    #[test]
    fn a_quiet_neighbour_never_waits() {
        let (mut volume, now) = (Volume::default(), Instant::now());
        volume.charge("ann", HERE, &[100_000], now);
        volume.charge("bob", HERE, &[200], now);
        assert!(volume.wait("ann", HERE, now) > Duration::from_secs(20));
        assert_eq!(volume.wait("bob", HERE, now), Duration::ZERO);
    }
}
