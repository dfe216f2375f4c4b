//! The keys of bitboards, and the audit that every kind of key passes in the tests.

use super::grid::Bits;
use super::lanes::Width;

/// Stored tables depend on them. Multilinear hashing needs them to have no small linear relation, and the shortest that
/// lattice reduction finds among the first n has about 128 / n bits a coefficient, as among random ones.
const FACTORS: [u128; 11] = [
    0x078B_1F29_4D1C_4F46_DCB9_7248_9C6E_3083,
    0x6518_B78D_62FA_0F53_6404_4A06_B05E_A1BB,
    0xA1DD_B02E_3BCD_A641_0430_CA0A_8576_5271,
    0x721A_41D1_DC90_BCB1_65DF_6773_F8DB_93BF,
    0xE76B_E54E_9295_ECE1_5B9A_A707_B003_B0A1,
    0xEA93_9659_097C_FAAC_FE7F_3264_F2B7_486D,
    0xB8C6_8A0C_6B78_A9DE_DF5F_31F6_902F_C137,
    0x78C9_1A2B_1394_1454_8F2F_301B_0578_C451,
    0x227E_CA71_3741_8582_07DA_86AF_CA96_965D,
    0x3DF3_D024_1B6E_F052_3043_ED94_159F_D54D,
    0x9F3B_B43C_10DC_8CEF_3063_AD2D_B0E6_44F3,
];

/// A key for some sets of cells, less `offset`, and further words. It is the same on every machine.
///
/// The words are multiplied by unrelated factors and added (multilinear hashing), which a processor does side by side:
/// two lists share the total with probability at most 2^−64. A bijection follows, and last a product with an odd factor,
/// whose top b bits two totals share with probability at most 2^(1−b) (multiply-shift, by Dietzfelbinger and others).
///
/// That bounds collisions of single keys only. These keys have linear relations, so never add several of them up.
#[inline(always)]
pub(crate) fn hash<W: Width, const N: usize>(sets: [W; N], offset: u32, more: &[u64], seed: u64) -> u128 {
    let of_sets =
        || sets.into_iter().flat_map(|set| (0..W::WORDS).map(move |at| set.bits().word(64 * at + offset as usize)));
    let (mut total, mut factors) = (FACTORS[0].wrapping_mul(seed.into()), FACTORS[1..].iter());
    let mut add =
        |word: u64| total = total.wrapping_add(factors.next().expect("ten words at most").wrapping_mul(word.into()));
    of_sets().for_each(&mut add);
    more.iter().copied().for_each(add);
    let mixed = (total ^ total >> 64).wrapping_mul(0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835);
    let key = (mixed ^ mixed >> 64).wrapping_mul(0xD1B5_4A32_D192_ED03_8CB9_2BA7_2F3D_8DD7);
    audited("words", key ^ key >> 64, || {
        let mut words = Vec::from_iter(of_sets().chain(more.iter().copied()));
        words.resize(FACTORS.len(), 0);
        (seed, words)
    })
}

/// Returns a key of some `kind`, which stands for all of `position`. An audit fails if it has stood for another.
#[inline(always)]
#[cfg_attr(not(test), expect(unused_variables))]
pub(crate) fn audited<T: PartialEq + std::fmt::Debug + 'static>(
    kind: &'static str,
    key: u128,
    position: impl FnOnce() -> T,
) -> u128 {
    #[cfg(test)]
    super::tests::audit::note(kind, key, position);
    key
}
