//! How much any one address may ask of the server.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use rustc_hash::FxHashMap;

use crate::proxies::Proxies;

/// Enough for a school behind one address.
const MOST_FROM_ONE_ADDRESS: usize = 100;
pub const MOST_CONNECTIONS: usize = 50_000;
const WRONG_AT_ONCE: u32 = 20;
const TIME_TO_FORGIVE_ONE: Duration = Duration::from_secs(10);

/// So many at once, and then one in each period.
fn quota(burst: u32, period: Duration) -> Quota {
    let quota = Quota::with_period(period).unwrap_or(Quota::per_second(NonZeroU32::MIN));
    quota.allow_burst(NonZeroU32::new(burst).unwrap_or(NonZeroU32::MIN))
}

/// Whose logins are counted together: an address's or, for an account that last connected from that
/// address, only those to that account. So one client's guesses do not lock its neighbours out.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Guesser(IpAddr, Option<String>);

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: FxHashMap<IpAddr, usize>,
    /// When each will have been forgiven all its wrong passwords.
    forgiven_at: FxHashMap<Guesser, Instant>,
}

pub struct Admission {
    pub proxies: Proxies,
    throttles: bool,
    /// No more connections than this are open, so that the process never runs out of files.
    capacity: usize,
    counts: Mutex<Counts>,
    logins: DefaultKeyedRateLimiter<Guesser>,
    accounts: DefaultKeyedRateLimiter<IpAddr>,
}

/// One connection's place in the counts, which it gives up when it is dropped.
pub struct Pass {
    pub admission: Arc<Admission>,
    pub address: IpAddr,
}

/// Whoever has one IPv6 address has all of its /64.
pub fn owner(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Admission {
    pub fn new(throttles: bool, capacity: usize, proxies: Proxies) -> Arc<Self> {
        Arc::new(Self {
            proxies,
            throttles,
            capacity,
            counts: Mutex::default(),
            logins: RateLimiter::keyed(quota(200, Duration::from_secs(1))),
            accounts: RateLimiter::keyed(quota(10, Duration::from_secs(600))),
        })
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Option<Pass> {
        let mut counts = self.counts();
        let own = counts.by_address.get(&owner(address)).copied().unwrap_or(0);
        let is_limited = self.throttles && !self.proxies.has(address);
        if counts.total >= self.capacity || (is_limited && own >= MOST_FROM_ONE_ADDRESS) {
            return None;
        }
        counts.total += 1;
        counts.by_address.insert(owner(address), own + 1);
        Some(Pass { admission: Arc::clone(self), address: address.to_canonical() })
    }

    /// Forgets the addresses that have been quiet for long enough.
    pub fn tidy(&self) {
        self.counts().forgiven_at.retain(|_, time| *time > Instant::now());
        self.logins.retain_recent();
        self.logins.shrink_to_fit();
        self.accounts.retain_recent();
        self.accounts.shrink_to_fit();
    }
}

impl Pass {
    pub fn is_a_proxys(&self) -> bool {
        self.admission.proxies.has(self.address)
    }

    pub fn guesser(&self, folded_name: String, last_address: Option<IpAddr>) -> Guesser {
        let is_known_here = last_address.map(owner) == Some(owner(self.address));
        Guesser(owner(self.address), is_known_here.then_some(folded_name))
    }

    pub fn may_try_a_password(&self, guesser: &Guesser) -> bool {
        !self.admission.throttles || self.admission.logins.check_key(guesser).is_ok()
    }

    /// Only wrong passwords count towards this, so that a whole school can come back at once.
    pub fn is_guessing(&self, guesser: &Guesser) -> bool {
        let forgiven_at = self.admission.counts().forgiven_at.get(guesser).copied();
        forgiven_at
            .is_some_and(|time| time > Instant::now() + TIME_TO_FORGIVE_ONE * (WRONG_AT_ONCE - 1))
    }

    pub fn note_wrong_password(&self, guesser: Guesser) {
        if self.admission.throttles {
            let (mut counts, now) = (self.admission.counts(), Instant::now());
            let time = counts.forgiven_at.entry(guesser).or_insert(now);
            *time = now.max(*time) + TIME_TO_FORGIVE_ONE;
        }
    }

    pub fn may_make_an_account(&self) -> bool {
        !self.admission.throttles || self.admission.accounts.check_key(&owner(self.address)).is_ok()
    }

    /// The pace of one connection's lines. Those that come faster wait, and none is dropped.
    pub fn pace(&self) -> Option<DefaultDirectRateLimiter> {
        self.admission.throttles.then(|| RateLimiter::direct(quota(40, Duration::from_millis(100))))
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut counts = self.admission.counts();
        counts.total -= 1;
        let own = counts.by_address.remove(&owner(self.address)).unwrap_or(0);
        counts.by_address.extend((own > 1).then(|| (owner(self.address), own - 1)));
    }
}
