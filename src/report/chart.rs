//! Small SVG charts that stand alone or inside a page.

use unicode_width::UnicodeWidthStr;

use super::cell::{decimal, printable};

pub(crate) const BLUE: &str = "#2166ac";
pub(crate) const RED: &str = "#b2182b";
pub(crate) const GREY: &str = "#8a9199";
const GRID: &str = "#e3e6ea";

const WIDTH: f64 = 760.0;
const TOP: f64 = 34.0;
const RIGHT: f64 = 28.0;
const BOTTOM: f64 = 46.0;
const CHARACTER: f64 = 7.6;
const ROW: f64 = 22.0;

/// `text` as HTML or SVG text, or as the value of an attribute in double quotes.
pub(crate) fn escaped(text: &str) -> String {
    let safe = printable(text).replace(['\u{fffe}', '\u{ffff}'], "?");
    safe.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The range of values along one side of a chart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Span {
    /// The least span with round ends that holds `values`.
    pub(crate) fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) =
            values.into_iter().fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
        let (low, high) = if low <= high { (low, high) } else { (0.0, 0.0) };
        let step = Self { low, high: if high > low { high } else { low + 1.0 } }.step();
        let low = (low / step).floor() * step;
        Self { low, high: ((high / step).ceil() * step).max(low + step) }
    }

    /// A gap between ticks of 1, 2 or 5 times a power of ten.
    fn step(self) -> f64 {
        let least = (self.high - self.low) / 10.0;
        let power = libm::exp10(libm::log10(least).floor());
        [1.0, 2.0, 5.0]
            .into_iter()
            .map(|digit| digit * power)
            .find(|&step| step >= least)
            .unwrap_or(10.0 * power)
    }

    fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        let step = self.step();
        let decimals = (-libm::log10(step) - 1e-9).ceil().max(0.0) as usize;
        let steps = (self.low / step - 1e-9).ceil() as i64..=(self.high / step + 1e-9).floor() as i64;
        steps.map(move |at| (at as f64 * step, decimal(at as f64 * step, decimals)))
    }

    fn fraction(self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }
}

/// A point in the units of the data.
pub(crate) type Point = (f64, f64);

pub(crate) struct Chart {
    title: String,
    x: Span,
    y: Span,
    left: f64,
    height: f64,
    body: String,
}

impl Chart {
    /// A chart with numbers on both sides, each span with its caption.
    pub(crate) fn new(title: &str, x: (Span, &str), y: (Span, &str), height: f64) -> Self {
        let mut chart = Self::with_x_axis(title, x, y.0, 78.0, height);
        for (value, label) in y.0.ticks() {
            chart.line([(x.0.low, value), (x.0.high, value)], GRID, 1.0);
            chart.text(chart.left - 8.0, chart.place((0.0, value)).1 + 4.0, "end", &label);
        }
        let (middle, caption) = (TOP + height / 2.0, escaped(y.1));
        chart.body += &format!(
            "<text transform=\"translate(16 {middle}) rotate(-90)\" text-anchor=\"middle\">{caption}</text>\n"
        );
        chart
    }

    /// A chart with a row for each label. Row `n` lies at height `n`, counting from the top.
    pub(crate) fn with_rows(title: &str, x: (Span, &str), labels: &[String]) -> Self {
        let rows = labels.len().max(1) as f64;
        let left = 20.0 + CHARACTER * labels.iter().map(|label| label.width()).max().unwrap_or(0) as f64;
        let y = Span { low: rows - 0.5, high: -0.5 };
        let mut chart = Self::with_x_axis(title, x, y, left.min(WIDTH / 2.0), ROW * rows);
        for (row, label) in labels.iter().enumerate() {
            chart.text(chart.left - 10.0, chart.place((0.0, row as f64)).1 + 4.0, "end", label);
        }
        chart
    }

    fn with_x_axis(title: &str, (x, caption): (Span, &str), y: Span, left: f64, height: f64) -> Self {
        let body = format!("<text x=\"8\" y=\"20\" font-weight=\"bold\">{}</text>\n", escaped(title));
        let mut chart = Self { title: escaped(title), x, y, left, height, body };
        for (value, label) in x.ticks() {
            chart.line([(value, y.low), (value, y.high)], GRID, 1.0);
            chart.text(chart.place((value, 0.0)).0, TOP + height + 17.0, "middle", &label);
        }
        chart.text((left + WIDTH - RIGHT) / 2.0, TOP + height + 37.0, "middle", caption);
        chart
    }

    fn place(&self, (x, y): Point) -> Point {
        (
            self.left + self.x.fraction(x) * (WIDTH - RIGHT - self.left),
            TOP + (1.0 - self.y.fraction(y)) * self.height,
        )
    }

    fn text(&mut self, x: f64, y: f64, anchor: &str, text: &str) {
        self.body +=
            &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>\n", escaped(text));
    }

    pub(crate) fn line(&mut self, points: impl IntoIterator<Item = Point>, colour: &str, width: f64) {
        let places = points.into_iter().map(|point| self.place(point));
        let path = places.map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ");
        self.body += &format!(
            "<polyline points=\"{path}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\n"
        );
    }

    /// A dot that shows `hint` under the pointer.
    pub(crate) fn dot(&mut self, point: Point, colour: &str, hint: &str) {
        let ((x, y), hint) = (self.place(point), escaped(hint));
        self.body += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\" fill=\"{colour}\"><title>{hint}</title></circle>\n"
        );
    }

    /// A rectangle between two opposite corners that shows `hint` under the pointer.
    pub(crate) fn bar(&mut self, from: Point, to: Point, colour: &str, hint: &str) {
        let (from, to, hint) = (self.place(from), self.place(to), escaped(hint));
        let (x, y, width, height) =
            (from.0.min(to.0), from.1.min(to.1), (to.0 - from.0).abs(), (to.1 - from.1).abs());
        self.body += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" fill=\"{colour}\">\
             <title>{hint}</title></rect>\n"
        );
    }

    /// Names the colours, at the top right.
    pub(crate) fn legend(&mut self, entries: &[(&str, &str)]) {
        let mut right = WIDTH - RIGHT;
        for (label, colour) in entries.iter().rev() {
            right -= CHARACTER * label.width() as f64;
            self.text(right, 20.0, "start", label);
            self.body += &format!(
                "<rect x=\"{:.1}\" y=\"10\" width=\"11\" height=\"11\" fill=\"{colour}\"/>\n",
                right - 16.0
            );
            right -= 26.0;
        }
    }

    pub(crate) fn finish(self) -> String {
        stack(vec![self])
    }
}

/// One image of `charts`, each under the last.
pub(crate) fn stack(charts: Vec<Chart>) -> String {
    let (mut height, mut body) = (0.0, String::new());
    for chart in &charts {
        body += &format!("<g transform=\"translate(0 {height})\">\n{}</g>\n", chart.body);
        height += TOP + chart.height + BOTTOM;
    }
    let title = charts.first().map_or("", |chart| &chart.title);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" width=\"{WIDTH}\" \
         height=\"{height}\" role=\"img\" aria-label=\"{title}\" font-family=\"sans-serif\" font-size=\"13\" \
         fill=\"#1f2328\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n"
    )
}
