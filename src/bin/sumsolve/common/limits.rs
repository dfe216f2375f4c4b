//! The flags that bound and tune a search.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use sumsolve::{Cache, Solver, Technique};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Give up on a case after this many milliseconds; 0 means never
    #[arg(long, value_name = "MS")]
    pub timeout: Option<u64>,
    /// Give up on a case after this many nodes; 0 means never
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Cap the memory of all searches together at this many MiB [default: 1024]
    #[arg(long, value_name = "MIB")]
    memory: Option<usize>,
    /// Threads that share one search
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
    /// Forget everything between cases, learned facts included, but not a loaded database
    #[arg(long)]
    pub clear_tt: bool,
    /// Switch a technique of the search off; may be repeated
    #[arg(long, value_name = "TECHNIQUE", value_delimiter = ',', value_parser = technique())]
    disable: Vec<Technique>,
    /// For MCGS's scripts: cap the memory at 4 * 2^N bytes, unless --memory is given
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=60))]
    tt_sumgame_idx_bits: Option<u32>,
    /// The same; if both are given, their sizes add up
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=60))]
    tt_imp_sumgame_idx_bits: Option<u32>,
}

impl Limits {
    pub fn time_limit(&self) -> Option<Duration> {
        self.timeout.filter(|&limit| limit > 0).map(Duration::from_millis)
    }

    pub fn node_limit(&self) -> Option<u64> {
        self.node_limit.filter(|&limit| limit > 0)
    }

    /// The time limit of a job that needs one: `default`, unless a flag limits the time or the nodes.
    pub fn time_limit_or(&self, default: Duration) -> Option<Duration> {
        self.time_limit().or(self.timeout.or(self.node_limit()).is_none().then_some(default))
    }

    /// MCGS's default of 2^28 entries maps to our default of 1 GiB.
    pub fn cache_bytes(&self) -> usize {
        const SMALLEST_FROM_BITS: usize = 4 << 20;
        let bits = [self.tt_sumgame_idx_bits, self.tt_imp_sumgame_idx_bits].into_iter().flatten();
        let tables = bits.map(|bits| 2_usize.saturating_pow(bits + 2)).reduce(usize::saturating_add);
        let memory = self.memory.filter(|&mebibytes| mebibytes > 0).map(|mebibytes| mebibytes.saturating_mul(1 << 20));
        memory.or(tables.map(|bytes| bytes.max(SMALLEST_FROM_BITS))).unwrap_or(Cache::DEFAULT_CAPACITY)
    }

    /// A solver on `cache`, under these limits.
    pub fn solver(&self, cache: &Cache) -> Solver {
        let mut solver = Solver::with_cache(cache);
        solver.set_time_limit(self.time_limit());
        solver.set_node_limit(self.node_limit());
        solver.set_threads(self.threads);
        self.disable.iter().for_each(|&technique| solver.set_technique(technique, false));
        solver
    }
}

fn technique() -> impl TypedValueParser<Value = Technique> {
    PossibleValuesParser::new(Technique::ALL.iter().map(|technique| technique.name())).try_map(|name| name.parse())
}
