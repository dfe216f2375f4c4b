//! Snort as a user's game: players colour the vertices of a graph, never next to the other's colour.
//! `snort ..a.b "[switch_game] 2,-2"` prints the outcome of a path of three plus ±2.
use sumsolve::{Error, ErrorKind, Player, Positions, Result, Rules, Ruleset, Solver, Sum};

// A position is a word for each uncoloured vertex: a bit for each neighbour, and two for who may colour it.
const LEFT: u32 = 1 << 30;
const RIGHT: u32 = 1 << 31;
const TINTS: [char; 4] = ['#', 'L', 'R', '.'];

fn load(position: &[u8]) -> Vec<u32> {
    position.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// The position on the vertices in `set` that somebody may colour, numbered afresh.
fn keep(graph: &[u32], set: u32) -> Vec<u8> {
    let kept = Vec::from_iter((0..graph.len()).filter(|&v| set >> v & 1 == 1 && graph[v] >= LEFT));
    let edges = |v: usize| kept.iter().rfold(0, |edges, w| edges << 1 | graph[v] >> w & 1);
    kept.iter().flat_map(|&v| (graph[v] & (LEFT | RIGHT) | edges(v)).to_le_bytes()).collect()
}

/// The rules.
pub struct Snort;

impl Rules for Snort {
    fn name(&self) -> &str {
        "snort"
    }
    /// A vertex is `.`, or `L` or `R` if only that player may colour it. Letters name its earlier neighbours.
    fn parse(&self, text: &str) -> Result<Vec<u8>> {
        let mut graph = Vec::new();
        for c in text.chars() {
            let (v, w) = (graph.len().saturating_sub(1), (c as usize).wrapping_sub('a' as usize));
            match TINTS.iter().position(|&tint| tint == c) {
                Some(tint) if v < 25 => graph.push((tint as u32) << 30),
                _ if w < v => (graph[v], graph[w]) = (graph[v] | 1 << w, graph[w] | 1 << v),
                _ => return Err(Error::new(ErrorKind::Syntax, "expected a graph such as ..a.b")),
            }
        }
        Ok(keep(&graph, !0))
    }
    fn print(&self, position: &[u8]) -> Result<String> {
        let edges = |v, word: u32| (0..v).filter(move |w| word >> w & 1 == 1).map(|w| char::from(b'a' + w));
        let vertex = |(v, word)| [TINTS[word as usize >> 30]].into_iter().chain(edges(v, word));
        Ok((0..).zip(load(position)).flat_map(vertex).collect())
    }
    fn options(&self, position: &[u8], player: Player, options: &mut Positions) -> Result<()> {
        let (graph, own) = (load(position), if player == Player::Left { LEFT } else { RIGHT });
        for v in (0..graph.len()).filter(|&v| graph[v] & own != 0) {
            let after = graph.iter().map(|&word| if word >> v & 1 == 1 { word & (own | (LEFT - 1)) } else { word });
            options.add(&keep(&Vec::from_iter(after), !(1 << v)));
        }
        Ok(())
    }
    fn negative(&self, position: &[u8]) -> Result<Vec<u8>> {
        let swap = |word: u32| word & (LEFT - 1) | (word & LEFT) << 1 | (word & RIGHT) >> 1;
        Ok(load(position).into_iter().flat_map(|word| swap(word).to_le_bytes()).collect())
    }
    fn split(&self, position: &[u8], parts: &mut Positions) -> Result<()> {
        let (graph, mut rest) = (load(position), (1u32 << (position.len() / 4)) - 1);
        let grow = |set: u32| (0..).zip(&graph).fold(set, |set, (v, word)| set | (word * (set >> v & 1)));
        while rest != 0 {
            let part = graph.iter().fold(1 << rest.trailing_zeros(), |set, _| grow(set));
            parts.add(&keep(&graph, part));
            rest &= !part;
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let (snort, argument) = (Ruleset::new(Snort), |n| std::env::args().nth(n).unwrap_or_default());
    snort.check(&["..a.b.ac.d"])?;
    let mut sum: Sum = argument(2).parse()?;
    sum.add(snort.parse(&argument(1))?)?;
    println!("{}", Solver::new().outcome(&sum)?.solved().expect("no limit is set"));
    Ok(())
}
