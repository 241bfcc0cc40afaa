//! A hash of a list that can be put together from the hashes of its stretches.

/// A Mersenne prime.
const MODULUS: u64 = (1 << 61) - 1;
const BASE: u64 = 0x0b7e_1516_28ae_d2a7;

/// A polynomial hash. However a list is cut into stretches, joining their hashes gives the same
/// value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sequence {
    pub hash: u64,
    /// [`BASE`] to the power of the list's length.
    power: u64,
}

impl Sequence {
    pub const EMPTY: Self = Self { hash: 0, power: 1 };

    #[inline]
    pub fn push(&mut self, element: u64) {
        self.append(Self {
            hash: reduced((element & MODULUS) + (element >> 61)),
            power: BASE,
        });
    }

    #[inline]
    pub fn append(&mut self, later: Self) {
        self.hash = reduced(multiply(self.hash, later.power) + later.hash);
        self.power = multiply(self.power, later.power);
    }
}

fn multiply(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    // 2 to the power of 61 is 1 more than the modulus, so the high bits fold onto the low ones.
    reduced((product as u64 & MODULUS) + (product >> 61) as u64)
}

/// The remainder of a number that is less than twice the modulus.
fn reduced(number: u64) -> u64 {
    number.min(number.wrapping_sub(MODULUS))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn of(elements: &[u64]) -> Sequence {
        let mut sequence = Sequence::EMPTY;
        elements.iter().for_each(|element| sequence.push(*element));
        sequence
    }

    proptest! {
        #![proptest_config(punchboard_base::testing::seeded(12, 64))]

        #[test]
        fn the_order_counts_and_the_cuts_do_not(
            first in prop::collection::vec(any::<u64>(), 1..20),
            second in prop::collection::vec(any::<u64>(), 1..20),
        ) {
            let mut joined = of(&first);
            joined.append(of(&second));
            prop_assert_eq!(joined, of(&[&first[..], &second].concat()));
            let add = |hash: u128, element: &u64| (hash * u128::from(BASE) + u128::from(*element)) % u128::from(MODULUS);
            prop_assert_eq!(u128::from(joined.hash), first.iter().chain(&second).fold(0, add));
            prop_assert_ne!(joined, of(&[&second[..], &first].concat()));
        }
    }
}
