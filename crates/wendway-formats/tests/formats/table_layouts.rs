//! Titles, labels and totals are never taken for cells, nor cells for them.

use crate::common::{drawn, read, refused};
use fastrand::Rng;
use wendway_formats::{Format, ReadErrorKind};

/// The labels along one edge.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Labels {
    None,
    /// The first and the step: 0 and 1 as pandas writes them, and others once it is cropped or thinned.
    Numbers(i32, i32),
    Letters(u8),
    Numbered(&'static str),
    Words,
}

impl Labels {
    fn new(rng: &mut Rng) -> Self {
        match rng.u8(..9) {
            0..3 => Self::None,
            3 => Self::Numbers(rng.i32(0..=1), 1),
            4 => Self::Numbers(rng.i32(-3..40), rng.i32(1..4)),
            5 => Self::Numbers(rng.i32(9..40), -1),
            6 => Self::Letters(rng.choice(*b"Aap").unwrap()),
            7 => Self::Numbered(rng.choice(["V", "col_", "no. "]).unwrap()),
            _ => Self::Words,
        }
    }

    fn label(self, at: usize) -> Option<String> {
        let words = ["oak", "elm", "ash", "yew", "fir", "box", "bay", "fig", "lime", "pine"];
        Some(match self {
            Self::None => return None,
            Self::Numbers(first, step) => (first + step * at as i32).to_string(),
            Self::Letters(first) => char::from(first + at as u8).into(),
            Self::Numbered(stem) => format!("{stem}{at}"),
            Self::Words => words[at].into(),
        })
    }

    fn are_in_order(self) -> bool {
        !matches!(self, Self::None | Self::Words | Self::Letters(b'p'))
    }
}

/// One way to save a map.
#[derive(Debug)]
struct Layout {
    title: bool,
    header: Labels,
    rows: Labels,
    corner: &'static str,
    separator: &'static str,
    /// What an open cell is written as.
    open: &'static str,
    /// Blank columns before and after.
    margins: [usize; 2],
    /// Whether there is a row of totals, and a column of them.
    totals: [bool; 2],
    /// Whether totals are labelled, on an edge that has labels.
    names_totals: bool,
}

impl Layout {
    fn new(rng: &mut Rng) -> Self {
        let (header, rows) = (Labels::new(rng), Labels::new(rng));
        let open = rng.choice(["0", ""]).unwrap();
        // Blank columns are cells of a sparse table, unless a header shows where it ends.
        let has_edges = open == "0" || header != Labels::None;
        Self {
            title: rng.bool(),
            header,
            rows,
            corner: rng.choice(["", "y", "row"]).unwrap(),
            separator: rng.choice([",", ";", "\t", "|"]).unwrap(),
            open,
            margins: [(); 2].map(|()| if has_edges { rng.usize(..3) } else { 0 }),
            totals: [(); 2].map(|()| rng.u8(..4) == 0),
            names_totals: rng.bool(),
        }
    }

    fn write(&self, walls: &[Vec<bool>]) -> String {
        let line = |label: Option<String>, cells: Vec<String>, total: String| {
            let [before, after] = self.margins.map(|count| self.separator.repeat(count));
            let fields = label.into_iter().chain(cells).chain(self.totals[1].then_some(total));
            format!("{before}{}{after}\n", fields.collect::<Vec<_>>().join(self.separator))
        };
        let named = |name: &str| (self.rows != Labels::None).then(|| name.to_owned());
        let (width, mut text) = (walls[0].len(), String::new());
        let total = |name| if self.names_totals { name } else { "" };
        if self.title {
            text += &format!("Old mine{}\n", self.separator.repeat(width - 1));
        }
        if self.header != Labels::None {
            let labels = (0..width).filter_map(|x| self.header.label(x)).collect();
            text += &line(named(self.corner), labels, total("Sum").into());
        }
        for (y, row) in walls.iter().enumerate() {
            let cells = row.iter().map(|&wall| if wall { "1" } else { self.open }.into());
            let total = row.iter().filter(|&&wall| wall).count();
            text += &line(self.rows.label(y), cells.collect(), total.to_string());
        }
        if self.totals[0] {
            let sum = |x: usize| walls.iter().filter(|row| row[x]).count().to_string();
            let all = walls.concat().iter().filter(|&&wall| wall).count().to_string();
            let corner = if self.corner.is_empty() { String::new() } else { all };
            text += &line(named(total("Total")), (0..width).map(sum).collect(), corner);
        }
        text
    }

    /// The right values of `skip_rows` and `skip_columns`.
    fn skips(&self) -> [usize; 2] {
        let columns = if self.rows == Labels::None { 0 } else { self.margins[0] + 1 };
        [usize::from(self.title) + usize::from(self.header != Labels::None), columns]
    }

    /// Otherwise it may be refused.
    fn is_plain(&self) -> bool {
        match (self.header, self.rows) {
            _ if self.totals != [false; 2] => false,
            (Labels::None, Labels::None) => !self.title || self.open == "0",
            (Labels::Numbers(..), Labels::None) => false,
            (header, Labels::None) => header.are_in_order(),
            (header, rows) => header.are_in_order() && rows.are_in_order(),
        }
    }
}

#[test]
fn any_layout_is_read_rightly_or_refused_with_the_options_that_cure_it() {
    let mut refusals = 0;
    for seed in 0..10_000 {
        let mut rng = Rng::with_seed(seed);
        let (width, height, share) = (rng.usize(3..11), rng.usize(3..11), rng.u8(2..6));
        let mut walls: Vec<Vec<bool>> =
            (0..height).map(|_| (0..width).map(|_| rng.u8(..share) == 0).collect()).collect();
        let (x, y) = (rng.usize(1..width), rng.usize(..height));
        (walls[y][x], walls[y][x - 1]) = (true, false);
        let layout = Layout::new(&mut rng);
        if layout.totals != [false; 2] {
            // Totals that are all 0 or 1 are just like cells, so put two walls in a row and in a column.
            (walls[0][0], walls[0][1], walls[1][0], walls[2][2]) = (true, true, true, false);
        }
        let text = layout.write(&walls);
        let row = |row: &Vec<bool>| row.iter().map(|&wall| if wall { '#' } else { '.' }).collect();
        let truth = walls.iter().map(row).collect::<Vec<String>>().join("/");

        let mut options = String::from("walls=1");
        for _ in 0..3 {
            let Err(error) = read(&text, &options) else { break };
            let case = format!("seed {seed}: {error}\n{text}");
            assert!(error.kind() == ReadErrorKind::Ambiguous && !layout.is_plain(), "{case}");
            for (name, count) in ["skip_rows", "skip_columns"].into_iter().zip(layout.skips()) {
                options.extend(error.cause().contains(name).then(|| format!(" {name}={count}")));
            }
            let has_totals = layout.totals != [false; 2];
            options.extend(
                error.cause().contains("skip_totals").then(|| format!(" skip_totals={has_totals}")),
            );
            refusals += 1;
        }
        assert_eq!(drawn(read(&text, &options)), truth, "seed {seed}, {options}\n{text}");
    }
    assert!(refusals > 3_000, "{refusals}");
}

#[test]
fn plain_labels_are_left_out() {
    for (text, cells) in [
        (",A,B,C\n0,,,\n1,,1,\n", ".../.#."),
        ("A\tB\tC\n\t\t\n\t1\t\n1\t\t\n", ".../.#./#.."),
        ("x\t1\t2\t3\n1\t\t1\t\n2\t\t\t1\n3\t1\t\t\n", ".#./..#/#.."),
        ("y,A,B,C\n1,0,1,0,\n2,0,0,1,\n3,1,0,0,\n", ".#./..#/#.."),
        ("y,A,B,C,\n1,0,1,0\n2,0,0,1\n3,1,0,0\n", ".#./..#/#.."),
        (",0,2\n0,0,1\n1,1,0\n2,0,0\n", ".#/#./.."),
        (",5,6,8\n7,1,2,1\n8,2,2,1\n12,1,2,2\n", "#.#/..#/#.."),
        ("Level,1\n,A,B,C\nr1,0,1,0\nr2,0,0,0\n", ".#./..."),
        (",A,B,C\n,,,\n1,,1,\n,,,\n2,,,\n,,,\n", ".#./..."),
    ] {
        assert_eq!(drawn(read(text, "walls=1")), cells, "{text:?}");
    }
    let notes = read("Mine\n,A,B,C\n1,0,1,0\n2,0,0,0", "walls=1").unwrap().info.notes;
    assert_eq!(notes, ["The cells are 3 by 2, from line 3 and column 2."]);
}

#[test]
fn a_doubt_offers_the_value_for_each_reading() {
    let row = "the first row may be labels (skip_rows = 1) or cells (skip_rows = 0)";
    let column = "the first column may be labels (skip_columns = 1) or cells (skip_columns = 0)";
    let both = &*format!("{row}, and {column}");
    let (of_row, of_column, of_both) =
        ("skip_rows=1", "skip_columns=1", "skip_rows=1 skip_columns=1");
    for (text, doubt, cure, cells) in [
        ("0,1,2\n0,0,1\n", row, of_row, "..#"),
        ("0,1,2\n0,0,1\n", row, "skip_rows=0", ".#./..#"),
        ("4,8,12\n1,0,1\n1,0,0", row, of_row, "#.#/#.."),
        ("oak,elm\n1,0\n1,1", row, of_row, "#./##"),
        ("5,0,1\n6,1,0\n7,0,0\n", column, of_column, ".#/#./.."),
        ("up,0,1\ndown,1,0\n", column, of_column, ".#/#."),
        // pandas's `to_string`, and R, leave out the corner.
        ("   A  B  C\n0  0  1  0\n1  0  0  1\n", both, of_both, ".#./..#"),
        ("\"V1\" \"V2\"\n\"1\" 0 1\n\"2\" 1 0\n", both, of_both, ".#/#."),
        ("y,0,1\n0,0,1\n1,1,0\n", both, of_both, ".#/#."),
        ("0,0,1,2\n0,0,1,0\n1,1,0,0\n2,0,0,0\n", both, of_both, ".#./#../..."),
        (",A,B,Total\n1,0,1,1\n2,1,1,2\nTotal,1,2,3\n", both, of_both, ".#/##"),
    ] {
        refused(read(text, "walls=1"), &format!("Ambiguous: line 1: {doubt}; say which"));
        assert_eq!(drawn(read(text, &format!("walls=1 {cure}"))), cells, "{text:?}");
    }
}

#[test]
fn totals_without_a_label_are_refused() {
    for text in ["0,1,1\n0,0,1\n1,0,0\n1,1,2\n", "0,1,1,2\n0,0,1,1\n1,0,0,1\n"] {
        refused(
            read(text, "walls=1 skip_rows=0"),
            "totals (skip_totals = true) or cells (skip_totals = false)",
        );
        assert_eq!(drawn(read(text, "walls=1 skip_totals=true")), ".##/..#/#..");
        assert_eq!(drawn(read(text, "walls=1 skip_totals=false")).matches(['.', '#']).count(), 12);
    }
}

#[test]
fn totals_that_are_asked_to_be_skipped_never_stay() {
    let skipping = |text| read(text, "walls=1 skip_columns=0 skip_totals=true");
    assert_eq!(drawn(skipping("1,,,1\n1,,,1\n,,1,1\n2,,1,3\n")), "#../#../..#");
    assert_eq!(drawn(skipping("1,0,0\n0,0,1\n1,0,1\n")), "#../..#");
    refused(skipping("1,0,0\n0,0,1\n1,1,0\n2,7,1\n"), "no row or column adds up");
    assert_eq!(drawn(read("0,2,0\n0,0,0\n0,0,0\n0,2,0", "walls=2")), ".#./.../.../.#.");
}

#[test]
fn a_row_with_a_mark_or_a_mistake_is_neither_a_title_nor_a_footer() {
    for (text, cause) in [
        ("1\tS\t1\t\n1\t\t\t1\n1\t1\t1\t1\n", "line 1: column 2 has \"S\""),
        ("0,l,0,0\n0,1,0,0,\n", "line 1: column 2 has \"l\""),
        ("#N/A,0,0,1,\n0,0,1,0\n0,1,0,0", "line 1: column 1 has \"#N/A\""),
        ("n/a,0,0\n0,1,0\n", "line 1: column 1 has \"n/a\""),
        ("S,,,,,\n,,1,,,\n1,,,,,\n", "line 1: the first row"),
        (",A,B,C\n1,,1,\n2,1,,\n```\n", "Ambiguous"),
        (",A,B,C\n1,0,1,0\n2,,,\n3,1,0,0\n", "line 3: column 2 has \"\""),
        (",A,B,C\n1,,1,0\n2,,0,0\n", "line 2: column 2 has \"\""),
    ] {
        refused(read(text, "walls=1"), cause);
    }
    assert_eq!(drawn(read("a,b,c,d,e\n1,,1\n,1,", "skip_rows=1")), "#.#/.#.");
    assert_eq!(drawn(read("one gate,0,1\nall gates,0,0", "skip_columns=1")), ".#/..");
    refused(read("0,1\n1,0", "skip_rows=2"), "no cell with a number");
    refused(read("0,1\n1,0", "skip_columns=4000000000"), "no cell with a number");
    refused(read(".#", "skip_rows=0"), "only a table has rows and columns to skip");
}

#[test]
fn labelled_rows_are_told_from_vertices_and_text_maps() {
    for map in ["S..,,,..\n.#..,,22\n", "..,.....\nS...,222\n", "S#,1\n#.,.\n", "0110\n0120\n"] {
        assert_eq!(Format::of(map.as_bytes()), Format::Text, "{map:?}");
    }
    assert_eq!(Format::of(b"\tA\tB\nv\t0\t1\nV\t1\t0\n"), Format::Table);
    assert_eq!(Format::of(b"y\tA\tB\tC\nu\t0\t1\t0\nv\t0\t0\t1\n"), Format::Table);
    assert_eq!(
        Format::of(b"o\tCube\nv\t0\t0\t0\nv\t1\t0\t0\nv\t0\t0\t1\nf\t1\t2\t3\n"),
        Format::Obj
    );
}
