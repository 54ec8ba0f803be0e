//! How much any one address may ask of the server.
//!
//! A connection gets a [`Permit`] if its address has room, and asks that before each login, new account
//! and line. Each limit allows a burst and then a steady rate. So an address that has sent 20 wrong
//! passwords may try one more every 10 seconds, and is forgiven them all after 200.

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
/// Enough for a roomful of people who mistype, and too few to work through a list of passwords.
const WRONG_AT_ONCE: u32 = 20;
const TIME_TO_FORGIVE_ONE: Duration = Duration::from_secs(10);

/// Everyone at an address can come back twice over after a restart.
const LOGINS: Rate = Rate { at_once: 200, then_one_in: Duration::from_secs(1) };
/// An account is stored for good, so these are the scarcest.
const NEW_ACCOUNTS: Rate = Rate { at_once: 10, then_one_in: Duration::from_secs(600) };
/// For one connection: a pasted route runs at once, and nobody types faster than the rest.
const LINES: Rate = Rate { at_once: 40, then_one_in: Duration::from_millis(100) };

struct Rate {
    at_once: u32,
    then_one_in: Duration,
}

impl Rate {
    fn quota(&self) -> Quota {
        let quota =
            Quota::with_period(self.then_one_in).unwrap_or(Quota::per_second(NonZeroU32::MIN));
        quota.allow_burst(NonZeroU32::new(self.at_once).unwrap_or(NonZeroU32::MIN))
    }
}

/// Whose logins are counted together: an address's or, for an account that last connected from that
/// address, only those to that account. So one client's guesses do not lock its neighbours out.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LoginSource {
    address: IpAddr,
    account: Option<String>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: FxHashMap<IpAddr, usize>,
    /// When each will have been forgiven all its wrong passwords.
    forgiven_at: FxHashMap<LoginSource, Instant>,
}

pub struct Admission {
    pub proxies: Proxies,
    throttles: bool,
    /// No more connections than this are open, so that the process never runs out of files.
    capacity: usize,
    counts: Mutex<Counts>,
    logins: DefaultKeyedRateLimiter<LoginSource>,
    accounts: DefaultKeyedRateLimiter<IpAddr>,
}

/// One connection's place in the counts, which it gives up when it is dropped.
pub struct Permit {
    pub admission: Arc<Admission>,
    pub address: IpAddr,
}

/// The address as the limits count it. Whoever has one IPv6 address has all of its /64.
pub fn counted_as(address: IpAddr) -> IpAddr {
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
            logins: RateLimiter::keyed(LOGINS.quota()),
            accounts: RateLimiter::keyed(NEW_ACCOUNTS.quota()),
        })
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Option<Permit> {
        let mut counts = self.counts();
        let own = counts.by_address.get(&counted_as(address)).copied().unwrap_or(0);
        let is_limited = self.throttles && !self.proxies.has(address);
        if counts.total >= self.capacity || (is_limited && own >= MOST_FROM_ONE_ADDRESS) {
            return None;
        }
        counts.total += 1;
        counts.by_address.insert(counted_as(address), own + 1);
        Some(Permit { admission: Arc::clone(self), address: address.to_canonical() })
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

impl Permit {
    pub fn is_from_a_proxy(&self) -> bool {
        self.admission.proxies.has(self.address)
    }

    pub fn login_source(&self, folded_name: String, last_address: Option<IpAddr>) -> LoginSource {
        let address = counted_as(self.address);
        if last_address.map(counted_as) == Some(address) {
            LoginSource { address, account: Some(folded_name) }
        } else {
            LoginSource { address, account: None }
        }
    }

    pub fn may_try_a_password(&self, source: &LoginSource) -> bool {
        !self.admission.throttles || self.admission.logins.check_key(source).is_ok()
    }

    /// Only wrong passwords count towards this, so that a whole school can come back at once.
    pub fn is_guessing(&self, source: &LoginSource) -> bool {
        let Some(&forgiven_at) = self.admission.counts().forgiven_at.get(source) else {
            return false;
        };
        forgiven_at > Instant::now() + TIME_TO_FORGIVE_ONE * (WRONG_AT_ONCE - 1)
    }

    pub fn note_wrong_password(&self, source: LoginSource) {
        if self.admission.throttles {
            let (mut counts, now) = (self.admission.counts(), Instant::now());
            let time = counts.forgiven_at.entry(source).or_insert(now);
            *time = now.max(*time) + TIME_TO_FORGIVE_ONE;
        }
    }

    pub fn may_make_an_account(&self) -> bool {
        !self.admission.throttles
            || self.admission.accounts.check_key(&counted_as(self.address)).is_ok()
    }

    /// The pace of one connection's lines. Those that come faster wait, and none is dropped.
    pub fn pace(&self) -> Option<DefaultDirectRateLimiter> {
        self.admission.throttles.then(|| RateLimiter::direct(LINES.quota()))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.admission.counts();
        counts.total -= 1;
        let own = counts.by_address.remove(&counted_as(self.address)).unwrap_or(0);
        if own > 1 {
            counts.by_address.insert(counted_as(self.address), own - 1);
        }
    }
}
