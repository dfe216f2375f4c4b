use super::*;

impl Instructions {
    /// All that this processor has.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [Self::PORTABLE, Self::fastest()].into_iter();
        #[cfg(target_arch = "x86_64")]
        let sets =
            sets.chain(Level::new().as_avx512().and(Level::new().as_avx2()).map(|set| Self(Some(Level::Avx2(set)))));
        sets
    }
}

/// Each operation on every pair of these words, with a different pair in each lane.
struct Operations;

const WORDS: [u64; 16] = [
    0,
    1,
    5,
    63,
    64,
    65,
    128,
    255,
    256,
    0x7fff,
    0x8000,
    1 << 32,
    1 << 63,
    0x9e37_79b9_7f4a_7c15,
    -64_i64 as u64,
    u64::MAX,
];

impl Task for Operations {
    type Output = (Vec<[u64; 16]>, Vec<[u16; 16]>);

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let (mut longs, mut shorts) = (Vec::new(), Vec::new());
        for turn in 0..16 {
            let others: [u64; 16] = std::array::from_fn(|at| WORDS[(at + turn) % 16]);
            let (by, factor) = (turn as u32, WORDS[turn] as i32);
            let mut found = [[0; 16]; 12];
            for at in (0..16).step_by(V::LEN) {
                let (a, b) = (V::load(&WORDS[at..]), V::load(&others[at..]));
                let shifts = [a.up(4 * by + 3), a.down(4 * by + 3), a.up_by(b), a.down_by(b)];
                let rest = [a + b, a - b, a.minus(b), a.ones(), a.times(factor), a.is_above(b), b.is_zero()];
                for (result, words) in shifts.into_iter().chain(rest).zip(&mut found) {
                    result.store(&mut words[at..]);
                }
                found[11][0] |= u64::from(a.is_above(b).chosen()) << at;
                assert_eq!((a & b).any(), (at..at + V::LEN).any(|lane| WORDS[lane] & others[lane] != 0));
            }
            longs.extend(found);

            let halves = [WORDS, others].map(|words| Sixteen(words.map(|word| word as u16)));
            let mut found = [Sixteen::default(); 10];
            for at in (0..16).step_by(V::Shorts::LEN) {
                let (a, b) = (V::Shorts::load(&halves[0], at), V::Shorts::load(&halves[1], at));
                let rest = [a + b, a - b, a.minus(b), a.down(by), a.ones(), a.times(factor as i16)];
                let comparisons = a.ordered(b).into_iter().chain([a.is_above(b), a.is_equal(b)]);
                for (result, words) in comparisons.chain(rest).zip(&mut found) {
                    result.store(words, at);
                }
            }
            shorts.extend(found.map(|words| words.0));
        }
        (longs, shorts)
    }
}

#[test]
fn every_vector_agrees_with_the_portable_one_at_the_edges() {
    let expected = Instructions::PORTABLE.run(Operations);
    Instructions::available().for_each(|set| assert_eq!(set.run(Operations), expected, "{set:?}"));
}

#[test]
#[cfg(target_arch = "aarch64")]
fn arm_has_vectors() {
    struct Len;

    impl Task for Len {
        type Output = usize;

        fn run<V: Lanes>(self) -> usize {
            V::LEN
        }
    }

    assert!(Instructions::fastest().run(Len) > 1);
}
