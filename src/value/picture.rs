//! A thermograph as an SVG picture.

use std::fmt::Write;

use super::{Dyadic, Player, Thermograph};

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 420.0;
/// The edges of the plot.
const LEFT: f64 = 70.0;
const RIGHT: f64 = WIDTH - 30.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = HEIGHT - 55.0;

const INK: &str = "#222";
const GRID: &str = "#e4e4e4";
/// Left is blue and Right is red.
const WALLS: [&str; 2] = ["#1f5fbf", "#c62f2f"];

/// The multiples of a power of two that lie from `low` to `high`: at most `most` of them.
fn ticks(low: f64, high: f64, most: f64) -> impl Iterator<Item = f64> {
    let step = ((high - low) / most).log2().ceil().exp2();
    ((low / step).ceil() as i64..=(high / step).floor() as i64).map(move |k| k as f64 * step)
}

fn line(svg: &mut String, points: impl IntoIterator<Item = (f64, f64)>, colour: &str, width: f64) {
    let points = Vec::from_iter(points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}"))).join(" ");
    _ = writeln!(svg, r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#);
}

fn label(svg: &mut String, (x, y): (f64, f64), anchor: &str, colour: &str, text: &str) {
    _ = writeln!(svg, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{colour}">{text}</text>"#);
}

fn dot(svg: &mut String, (x, y): (f64, f64), colour: &str) {
    _ = writeln!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="{colour}"/>"#);
}

impl Thermograph {
    /// An SVG document with both walls, the stops and the mast. As is the custom, values rise to the left.
    pub fn svg(&self) -> String {
        // Values are drawn as distances from an integer, so that a large mean costs no precision.
        let origin = Dyadic::integer(self.mean().floor()).unwrap_or(Dyadic::ZERO);
        let offset = |value: Dyadic| value.checked_sub(origin).map_or(value.to_f64() - origin.to_f64(), Dyadic::to_f64);
        let walls = Player::BOTH.map(|player| self.wall(player));
        let (highest, lowest) = (offset(walls[0][0].value), offset(walls[1][0].value));
        let margin = (highest - lowest).max(2.0) * 0.4;
        let (high, low) = (highest + margin, lowest - margin);
        let foot = self.temperature().to_f64();
        let hottest = foot.max(0.0) + (foot.max(0.0) + 1.0) * 0.4;
        let x = |offset: f64| LEFT + (high - offset) / (high - low) * (RIGHT - LEFT);
        let y = |temperature: f64| BOTTOM - (temperature + 1.0) / (hottest + 1.0) * (BOTTOM - TOP);

        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{HEIGHT}\" \
             viewBox=\"0 0 {WIDTH} {HEIGHT}\" font-family=\"sans-serif\" font-size=\"13\">\n\
             <title>Thermograph: {self}</title>\n<rect width=\"{WIDTH}\" height=\"{HEIGHT}\" fill=\"#fff\"/>\n"
        );
        let out = &mut svg;
        let number = |tick: f64| Dyadic::from_units((tick * Dyadic::ONE.units() as f64) as i128);
        let digits = (origin.to_f64().abs() + high - low).log10();
        for tick in ticks(low, high, (48.0 / (digits + 4.0)).clamp(2.0, 10.0)) {
            line(out, [(x(tick), TOP), (x(tick), BOTTOM)], GRID, 1.0);
            if let Ok(value) = number(tick).and_then(|tick| tick.checked_add(origin)) {
                label(out, (x(tick), BOTTOM + 18.0), "middle", INK, &value.to_string());
            }
        }
        for tick in ticks(-1.0, hottest, 10.0) {
            line(out, [(LEFT, y(tick)), (RIGHT, y(tick))], if tick == 0.0 { "#888" } else { GRID }, 1.0);
            if let Ok(temperature) = number(tick) {
                label(out, (LEFT - 7.0, y(tick) + 4.0), "end", INK, &temperature.to_string());
            }
        }
        line(out, [(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)], INK, 1.0);
        label(out, (LEFT.midpoint(RIGHT), HEIGHT - 12.0), "middle", INK, "value");
        *out += "<g transform=\"rotate(-90)\">\n";
        label(out, (-TOP.midpoint(BOTTOM), 18.0), "middle", INK, "temperature");
        *out += "</g>\n";

        let mast = (x(offset(self.mean())), y(foot));
        let stops = [("left", self.stop(Player::Left), "end", -9.0), ("right", self.stop(Player::Right), "start", 9.0)];
        for ((wall, colour), (side, stop, anchor, gap)) in walls.iter().zip(WALLS).zip(stops) {
            let corners = wall.iter().map(|point| (x(offset(point.value)), y(point.temperature.to_f64())));
            line(out, corners.chain([mast]), colour, 2.5);
            dot(out, (x(offset(stop)), y(0.0)), colour);
            label(out, (x(offset(stop)) + gap, y(0.0) - 7.0), anchor, colour, &format!("{side} stop {stop}"));
        }
        line(out, [mast, (mast.0, TOP)], INK, 2.5);
        dot(out, mast, INK);
        label(out, (mast.0 + 9.0, TOP + 14.0), "start", INK, &format!("mast: mean {}", self.mean()));
        label(out, (mast.0 + 9.0, TOP + 31.0), "start", INK, &format!("temperature {}", self.temperature()));
        svg + "</svg>\n"
    }
}
