//! A bar chart of our speed against each group's peer, as SVG.

use crate::report::Summary;

const WIDTH: f64 = 720.0;
const ROW_HEIGHT: f64 = 26.0;
const TOP: f64 = 48.0;
/// Where the bars start, and the length of the longest.
const LEFT: f64 = 150.0;
const LONGEST: f64 = 380.0;

pub fn draw(groups: &[Summary]) -> String {
    let unit = LONGEST / groups.iter().map(|group| group.speed).fold(1.0, f64::max);
    let bottom = TOP + ROW_HEIGHT * groups.len() as f64;
    let bars: String = groups
        .iter()
        .zip(0..)
        .map(|(group, row)| bar(group, TOP + ROW_HEIGHT * f64::from(row), unit))
        .collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
<text x="16" y="28" font-size="15" font-weight="bold">Speed of waxen as a multiple of its peer's (geometric mean)</text>
{bars}<path d="M{par:.1} {start} V{bottom}" stroke="#333" stroke-dasharray="3"/>
<text x="{par:.1}" y="{caption}" text-anchor="middle" fill="#555">1x</text>
</svg>
"##,
        height = bottom + 28.0,
        par = LEFT + unit,
        start = TOP - 4.0,
        caption = bottom + 16.0,
    )
}

fn bar(Summary { group, peers, speed, .. }: &Summary, top: f64, unit: f64) -> String {
    format!(
        r##"<text x="{label}" y="{baseline}" text-anchor="end">{group}</text>
<rect x="{LEFT}" y="{top}" width="{length:.1}" height="18" fill="#d99a1c"/>
<text x="{figure:.1}" y="{baseline}">{speed:.1}x <tspan fill="#555">{peers}</tspan></text>
"##,
        label = LEFT - 8.0,
        baseline = top + 14.0,
        length = speed * unit,
        figure = LEFT + speed.max(1.0) * unit + 6.0,
    )
}
