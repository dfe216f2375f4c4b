//! The ways in which a question may be refuted, in the order in which to try them.
//!
//! Trying them by rising *price*, the nodes of an attempt over its chance, makes the expected total least.

/// Guesses at a question: the chance of a yes, and the price.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub chance: f32,
    pub price: f32,
}

/// 2 to the power of so many hundredths, roughly, and the same on every machine.
#[inline(always)]
fn doubled(hundredths: i32) -> f32 {
    f32::from_bits(((hundredths.clamp(-3000, 6000) + 12700) * ((1 << 23) / 100)) as u32)
}

impl Guess {
    /// From the odds and the nodes, in hundredths of a doubling.
    #[inline(always)]
    pub fn new([odds, nodes]: [i32; 2]) -> Self {
        let tries = 1.0 + doubled(-odds);
        Self { chance: 1.0 / tries, price: doubled(nodes) * tries }
    }

    /// Dearer by so many hundredths of a doubling.
    #[inline(always)]
    pub fn dearer(self, hundredths: i32) -> Self {
        Self { price: self.price * doubled(hundredths), ..self }
    }

    /// For a question whose answer is yes if all these sorted choices fail.
    pub fn all_fail(choices: &[Choice]) -> Self {
        let (mut chance, mut nodes) = (1.0_f32, 1.0);
        for guess in choices.iter().map(|choice| choice.guess()) {
            nodes += chance * guess.chance * guess.price;
            chance *= 1.0 - guess.chance;
        }
        Self { chance, price: nodes / chance.max(1e-6) }
    }
}

/// A way to refute "the value is n".
#[derive(Clone, Copy)]
pub(super) enum Way {
    /// The option at this place has value n.
    Option(u8),
    /// No option has this lower value.
    Lower(u8),
}

/// From the top: 16 bits each of price, tie-break and chance, then the flags and the way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice(u64);

const LOWER: u64 = 1 << 8;
const EXAMINED: u64 = 1 << 9;

impl Choice {
    /// Ties are broken by a part's key, the same way at every node, so that the same few parts get solved.
    #[inline(always)]
    pub fn new(way: Way, guess: Guess, tie: u16) -> Self {
        let way = match way {
            Way::Option(at) => at.into(),
            Way::Lower(value) => LOWER | u64::from(value),
        };
        Self(u64::from(tie) << 32 | way).with(guess)
    }

    #[inline(always)]
    fn with(self, guess: Guess) -> Self {
        let [price, chance] = [guess.price.min(1e30), guess.chance].map(|it| u64::from((it.to_bits() >> 15) as u16));
        Self(price << 48 | chance << 16 | self.0 & 0xFFFF_0000_FFFF)
    }

    #[inline(always)]
    pub fn guess(self) -> Guess {
        let [price, chance] = [48, 16].map(|at| f32::from_bits(u32::from((self.0 >> at) as u16) << 15));
        Guess { chance, price }
    }

    #[inline(always)]
    pub fn way(self) -> Way {
        if self.0 & LOWER == 0 { Way::Option(self.0 as u8) } else { Way::Lower(self.0 as u8) }
    }

    /// Whether the two break ties alike, as equal options do.
    #[inline(always)]
    pub fn is_like(self, other: Self) -> bool {
        ((self.0 ^ other.0) >> 32) as u16 == 0
    }

    /// With a guess that rests on its own options.
    #[inline(always)]
    pub fn examined(self, guess: Guess) -> Self {
        Self(self.0 | EXAMINED).with(guess)
    }

    #[inline(always)]
    pub fn is_examined(self) -> bool {
        self.0 & EXAMINED != 0
    }

    /// Its place among the options depends on what the table knew, and its tie-break does not.
    #[inline(always)]
    pub fn name(self) -> u32 {
        if self.0 & LOWER == 0 { ((self.0 >> 32) as u16).into() } else { (self.0 as u32 & 0x1FF) << 16 }
    }
}
