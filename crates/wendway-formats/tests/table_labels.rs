//! Titles, headers and row labels are never taken for cells, nor cells for them.

mod common;

use common::{drawn, read, refused};
use fastrand::Rng;
use wendway_formats::Format;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Names {
    None,
    From0,
    From1,
    Down,
    Letters,
    Words,
}

impl Names {
    const ALL: [Self; 6] =
        [Self::None, Self::From0, Self::From1, Self::Down, Self::Letters, Self::Words];

    fn name(self, at: usize, count: usize) -> Option<String> {
        Some(match self {
            Self::None => return None,
            Self::From0 => at.to_string(),
            Self::From1 => (at + 1).to_string(),
            Self::Down => (count - 1 - at).to_string(),
            Self::Letters => char::from(b'p' + at as u8).into(),
            Self::Words => format!("no{at}"),
        })
    }

    fn are_numbers(self) -> bool {
        matches!(self, Self::From0 | Self::From1 | Self::Down)
    }
}

/// One way to save a map.
#[derive(Debug)]
struct Form {
    title: bool,
    columns: Names,
    rows: Names,
    corner: Option<&'static str>,
    separator: &'static str,
    open: &'static str,
    /// Blank columns before and after.
    margins: [usize; 2],
}

impl Form {
    fn new(rng: &mut Rng) -> Self {
        let [columns, rows] = [(); 2].map(|()| rng.choice(Names::ALL).unwrap());
        let separator = rng.choice([",", ";", "\t", "|"]).unwrap();
        let open = rng.choice(["0", ""]).unwrap();
        // Blank columns are cells of a sparse table, unless words or labels show where it ends.
        let has_edges = open == "0" || columns != Names::None && !columns.are_numbers();
        let margins = [(); 2].map(|()| if has_edges { rng.usize(..3) } else { 0 });
        let corner = rng.choice([Some(""), Some("y"), Some("row")]).unwrap();
        let corner = corner.filter(|_| rows != Names::None);
        Self { title: rng.bool(), columns, rows, corner, separator, open, margins }
    }

    fn write(&self, walls: &[Vec<bool>]) -> String {
        let line = |fields: Vec<String>| {
            let [before, after] = self.margins.map(|count| self.separator.repeat(count));
            format!("{before}{}{after}\n", fields.join(self.separator))
        };
        let (width, mut text) = (walls[0].len(), String::new());
        if self.title {
            let mut fields = vec![String::new(); width + self.corner.iter().len()];
            fields[0] = "Old mine".into();
            text += &line(fields);
        }
        if self.columns != Names::None {
            let names = (0..width).filter_map(|x| self.columns.name(x, width));
            text += &line(self.corner.map(Into::into).into_iter().chain(names).collect());
        }
        for (y, row) in walls.iter().enumerate() {
            let cells = row.iter().map(|&wall| if wall { "1" } else { self.open }.into());
            text += &line(self.rows.name(y, walls.len()).into_iter().chain(cells).collect());
        }
        text
    }

    /// Otherwise it may be refused.
    fn is_clear(&self, width: usize, height: usize) -> bool {
        match (self.columns, self.rows) {
            (Names::None, Names::None) => true,
            (Names::None, rows) => rows.are_numbers() && height >= 8,
            (columns, Names::None) => !columns.are_numbers() || width >= 8,
            _ => true,
        }
    }
}

#[test]
fn any_map_under_any_labels_is_read_rightly_or_refused() {
    for seed in 0..20_000 {
        let mut rng = Rng::with_seed(seed);
        let (width, height, share) = (rng.usize(4..11), rng.usize(4..11), rng.u8(2..6));
        let mut walls: Vec<Vec<bool>> =
            (0..height).map(|_| (0..width).map(|_| rng.u8(..share) == 0).collect()).collect();
        let form = Form::new(&mut rng);
        // Blank rows between a title and a sparse table's first wall are a gap.
        let y = if form.title && form.columns == Names::None { 0 } else { rng.usize(..height) };
        walls[y][rng.usize(..width)] = true;

        let text = form.write(&walls);
        let row = |row: &Vec<bool>| row.iter().map(|&wall| if wall { '#' } else { '.' }).collect();
        let truth = walls.iter().map(row).collect::<Vec<String>>().join("/");
        let file = read(&text, "walls=1");
        if file.is_ok() || form.is_clear(width, height) {
            assert_eq!(drawn(file), truth, "seed {seed}, {form:?}\n{text}");
        }
    }
}

#[test]
fn small_tables_keep_their_rows_and_lose_their_labels() {
    for (text, cells) in [
        (",A,B,C\n0,,,\n1,,1,\n", ".../.#."),
        ("A\tB\tC\n\t\t\n\t1\t\n1\t\t\n", ".../.#./#.."),
        ("x\t1\t2\t3\n1\t\t1\t\n2\t\t\t1\n3\t1\t\t\n", ".#./..#/#.."),
        ("y,A,B,C\n1,0,1,0,\n2,0,0,1,\n3,1,0,0,\n", ".#./..#/#.."),
        ("y,A,B,C,\n1,0,1,0\n2,0,0,1\n3,1,0,0\n", ".#./..#/#.."),
        ("A,B,C\n0,0,1,0\n1,0,0,1\n2,1,0,0\n", ".#./..#/#.."),
        ("   A  B  C\n0  0  1  0\n1  0  0  1\n2  1  0  0\n", ".#./..#/#.."),
        (",5,6,7\n1,0,1,0\n2,0,0,1\n3,1,0,0\n", ".#./..#/#.."),
        (",A,B,C\n0,0,1,0\n0,0,0,1\n1,1,0,0\n", ".#./..#/#.."),
        ("Level,1\n,A,B\nup,0,1\n", ".#"),
        (",0,2\n0,0,1\n1,1,0\n2,0,0\n", ".#/#./.."),
        (",5,6,8\n7,1,2,1\n8,2,2,1\n12,1,2,2\n", "#.#/..#/#.."),
        ("x,0,1,2\ny,,,\n0,,1,\n1,,,1\n2,1,,\n", ".#./..#/#.."),
        (",A,B\n,,\n1,,1\n,,\n2,,\n,,\n", ".#/.."),
        (";A;B\na;1;0,5\nb;0;1,5\n", "#./.."),
        ("# 0 = free, 1 = wall\n0 1 0 0 0 1 0\n", ".#...#."),
        ("Name,Mine,Width,5,Dark\n0,1,0,0,1\n", ".#..#"),
        (",A\n0,0\n1,1\n", "./#"),
    ] {
        assert_eq!(drawn(read(text, "walls=1")), cells, "{text:?}");
    }
}

#[test]
fn a_top_row_with_a_mark_or_a_mistake_is_no_title() {
    for (text, cause) in [
        ("1\tS\t1\t\n1\t\t\t1\n1\t1\t1\t1\n", "line 1: column 2 has \"S\""),
        ("0,l,0,0\n0,1,0,0,\n", "line 1: column 2 has \"l\""),
        ("S,0,G\n0,1,0\n0,0,0\n", "line 1: column 1 has \"S\""),
        (",S,,,,\n,,1,,,\n1,,,,,\n", "line 1: column 2 has \"S\""),
        ("S,,G\n,1,\n1,,\n", "line 1: column 1 has \"S\""),
        ("a,0,0,0\nb,1,2,3\nc,0,0,0\n", "line 1: column 1 has \"a\""),
        (",one,two,three\n0,0,1,0\n,0,0,1\n2,1,0,0\n", "line 1: column 2 has \"one\""),
        (",1,2\n1,,\n2,,\n", "only labels"),
    ] {
        refused(read(text, "walls=1"), cause);
    }
}

#[test]
fn an_edge_that_counts_is_labels_or_cells_or_asked_about() {
    let note = |text| read(text, "walls=1").unwrap().info.notes.join(" ");
    let long = "0,1,2,3,4,5,6,7\n0,1,0,0,0,0,0,0\n";
    assert_eq!(drawn(read(long, "")), ".#......");
    assert!(note(long).contains("row counts, and is taken for labels"));
    assert!(note("0,1,2\n0,0,1\n").contains("row counts, but is taken for cells"));
    refused(read("0,1,2,3\n0,1,0,0\n", "walls=1"), "line 1: the first row counts like labels");
    refused(read("0,0\n1,1\n2,0\n3,0\n", "walls=1"), "the first column counts like labels");
    refused(read("0,1,2,3,4,5,6,7\n0,9,0,0,0,0,0,0\n", "walls=9"), "first row counts like");
    refused(read("0,2,4,6,8,10,12,14\n0,1,0,0,0,0,0,0\n", "walls=1"), "first row counts like");
    for (text, cells) in [
        ("1,2,4,6,8,10,12,14\n0,20,0,0,0,0,0,0\n", "#......./........"),
        (",A,B,C,D\n1,0,1,2,3\n2,0,1,0,0\n", ".#../.#.."),
        ("0,1,2,3\n3,1,0,0\n", ".#../.#.."),
        ("0,1,2,3,4,5,6,7\n8,9,10,11,12,13,14,15\n", ".#....../........"),
        (",,1,2\n,1,2,2\n", "..#./.#.."),
        ("9,0,1,2,3,4,5,6,7\n1,0,0,0,0,0,0,0,0\n", "..#....../#........"),
        ("1,2,3,4,,\n,,,,,1\n", "#...../.....#"),
    ] {
        assert_eq!(drawn(read(text, "walls=1")), cells, "{text:?}");
    }
}

#[test]
fn labelled_rows_are_told_from_vertices_and_text_maps() {
    for map in ["S..,,,..\n.#..,,22\n", "..,.....\nS...,222\n", "S#,1\n#.,.\n"] {
        assert_eq!(Format::of(map.as_bytes()), Format::Text, "{map:?}");
    }
    assert_eq!(Format::of(b"\tA\tB\nv\t0\t1\nV\t1\t0\n"), Format::Table);
    assert_eq!(Format::of(b"y\tA\tB\tC\nu\t0\t1\t0\nv\t0\t0\t1\n"), Format::Table);
    assert_eq!(
        Format::of(b"o\tCube\nv\t0\t0\t0\nv\t1\t0\t0\nv\t0\t0\t1\nf\t1\t2\t3\n"),
        Format::Obj
    );
}
