//! Tables of numbers, and pictures.

use crate::common::{drawn, read, refused, variants};
use png::{BitDepth, ColorType, Encoder};

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let forms = [
        "0,1,0\n0,0,1\n1,0,0\n",
        "0;1;0\n0;0;1\n1;0;0\n",
        "0\t1\t0\n0\t0\t1\n1\t0\t0\n",
        " 0  1 0\n 0  0 1\n 1  0 0\n",
        "0 | 1 | 0\n0 | 0 | 1\n1 | 0 | 0\n",
        "010\n001\n100\n",
        "0, 1, 0,\n0, 0, 1,\n1, 0, 0\n",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\"\n",
        "0.0 1.000e+00 -0\n0 0 1\n1 0 0\n",
        "sep=;\n0,0;1,0;0,0\n0;0;1\n1;0;0\n",
        "Height map, version 2\n\n0,1,0\n0,0,1\n1,0,0\n",
        "Level 1,,\n,,\n0,1,0\n,,\n0,0,1\n1,0,0\n,,\n",
        ",,,\n,0,1,0\n,0,0,1\n,1,0,0\n",
        "A,B,C\n0,1,0\n0,0,1\n1,0,0\n",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,0,0\n",
        "y/x;1;2;3\n1;0;1;0\n2;0;0;1\n3;1;0;0\n",
        ",1,\n,,1\n1,,\n",
        ",A,B,C\n1,,1,\n2,,,1\n3,1,,\n",
        ",0,1,2\n5,,1,\n6,,,1\n9,1,,\n",
        ",A,B,C\nr1,0,1,0\nr2,0,0,1\nr3,1,0,0\n",
        "\"0,0\",\"1,0\",0\n0,0,1\n1,0,0\n",
        "False,True,False\nFALSE,FALSE,TRUE\n1,0,0\n",
        "Level 1\n010\n001\n100\n",
    ];
    for form in forms {
        // Where blanks are cells, an empty line may be a row of them.
        let is_plain = |bytes: &Vec<u8>| form != ",1,\n,,1\n1,,\n" || !bytes.ends_with(b"\n\n");
        for bytes in variants(form).into_iter().filter(is_plain) {
            assert_eq!(
                drawn(read(&bytes, "")),
                ".#./..#/#..",
                "{:?}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn blank_columns_after_the_labelled_ones_are_no_cells() {
    for form in [
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,0,0\n",
        "y/x,1,2,3\n7,0,1,0\n8,0,0,1\n9,1,0,0\n",
        ",1,2,3\n1,,1,\n2,,,1\n3,1,,\n",
        ",A,B,C\nr1,0,1,0\nr2,0,0,1\nr3,1,0,0\n",
    ] {
        for end in [",\n", ",,,\n", ",\"\"\n"] {
            for separator in [",", ";", "\t"] {
                let text = form.replace('\n', end).replace(',', separator);
                assert_eq!(drawn(read(&text, "")), ".#./..#/#..", "{text:?}");
            }
        }
    }
}

#[test]
fn a_line_that_is_blank_above_some_cells_labels_nothing() {
    assert_eq!(drawn(read(",1,1,\n1,,,1\n2,,,\n", "walls=1..2")), ".##./#..#/#...");
    assert_eq!(drawn(read("Level 1,,\n0,1,0\n2,0,1\n1,0,0\n", "walls=1..2")), ".#./#.#/#..");
}

#[test]
fn blank_rows_count_where_blank_cells_do() {
    assert_eq!(drawn(read("\t\t\n1\t\t1\n\t\t\n\t1\t\n", "")), ".../#.#/.../.#.");
    assert_eq!(drawn(read(",,,\n,,1,\n,,1,\n,,,", "")), "..../..#./..#./....");
    assert_eq!(drawn(read("1,1\n,\n1,1", "")), "##/../##");
    assert_eq!(drawn(read("1,2\n,\n2,2", "walls=1")), "#./..");
    assert_eq!(drawn(read("1,2,\n2,2,\n", "walls=1")), "#./..");
    assert_eq!(drawn(read("1,2,\n2,2,\n,,", "walls=1")), "#../.../...");
    assert_eq!(drawn(read(",1,2\n,2,2", "walls=1")), ".#./...");
    refused(read("1,,1\n\n,1,", ""), "line 2: an empty line may be a row of blank cells");
    refused(read("Mine,,\n,,\n,1,", ""), "line 2: blank rows may be cells; give skip_rows = N");
    assert_eq!(drawn(read("Mine,,\n,,\n,1,", "skip_rows=1")), ".../.#.");
    assert_eq!(read("1,,1", "").unwrap().info.notes[0], "Blank cells count as 0.");
}

#[test]
fn values_are_walls_and_terrain_as_the_user_says() {
    for (options, cells) in [
        ("walls=1", ".#..."),
        ("walls=1..2 walls=-1", ".###."),
        ("walls=none", "....."),
        ("floor=0 cost=2", ".#1##"),
        ("walls=-1..9 cost=0.5", "####1"),
        ("cost=2 cost=-1 cost=0.5", ".#123"),
        ("cost=-1..2", "11111"),
    ] {
        assert_eq!(drawn(read("0,1,2,-1,0.5", options)), cells, "{options}");
    }
    assert_eq!(drawn(read("0,1", "cost=1")), ".1");
    assert_eq!(
        read("0,1", "walls=7").unwrap().info.notes,
        ["Nothing on the map has the name \"7\"."]
    );
}

#[test]
fn what_is_unclear_in_a_table_is_asked_about() {
    refused(
        read("0,2,2,1", ""),
        "Ambiguous: the file does not say what is a wall; it has values \"2\", \"0\", \"1\"",
    );
    refused(read("1,2", "cost=2"), "Ambiguous");
    refused(read("0,1", "walls=1 cost=1.0"), "both a wall and");
    refused(read("0,1,2", "walls=1 cost=2 cost=2.0"), "two kinds of terrain");
    refused(read("0,1", "walls=rock"), "nothing in the file is named \"rock\"");
    refused(read("0,1,0\n0,,0", ""), "line 2: column 2 has \"\", but needs a number");
    refused(read("0,1,0\n0,1", ""), "line 2: column 3");
    refused(read(",1,0\n0,1,0", ""), "line 1: column 1");
    for top in ["inf,inf,inf", "x,x,x", "0,S,"] {
        refused(read(format!("{top}\n0,0,0"), ""), "line 1: ");
    }
    refused(read("1,1,1\n1,1", ""), "line 2: column 3");
    refused(read("0,1,0\n0,l,0", ""), "line 2: column 2 has \"l\"");
    refused(read("0,l,0\n0,1,0", ""), "line 1: column 2 has \"l\"");
    refused(read("0,1\n\"é\",0", ""), "line 2: column 1 has \"é\"");
    refused(read("0,1\nnan,0", ""), "line 2: column 1");
}

fn picture(width: u32, form: ColorType, depth: BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, 1);
    encoder.set_color(form);
    encoder.set_depth(depth);
    if form == ColorType::Indexed {
        encoder.set_palette([255, 255, 255, 0, 0, 0].as_slice());
    }
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

#[test]
fn dark_pixels_are_walls_in_every_form_of_png() {
    use BitDepth::{Eight, One, Sixteen};
    for (form, depth, pixels) in [
        (ColorType::Grayscale, One, &[0b1010_0000][..]),
        (ColorType::Grayscale, Eight, &[255, 10, 240]),
        (ColorType::Grayscale, Sixteen, &[255, 255, 0, 9, 255, 0]),
        (ColorType::Indexed, One, &[0b0100_0000]),
        (ColorType::GrayscaleAlpha, Eight, &[0, 0, 0, 255, 255, 255]),
        (ColorType::Rgb, Eight, &[255, 255, 255, 0, 0, 0, 250, 250, 240]),
        (ColorType::Rgba, Eight, &[0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 100]),
    ] {
        assert_eq!(drawn(read(picture(3, form, depth, pixels), "")), ".#.", "{form:?} {depth:?}");
    }
    assert_eq!(
        drawn(read(include_bytes!("../../../../fuzz/seeds/editors/interlaced.png"), "")),
        "#..../.#.../..#../...##"
    );
}

#[test]
fn colours_are_named_or_asked_about() {
    let file = picture(3, ColorType::Rgb, BitDepth::Eight, &[255, 255, 255, 0, 0, 0, 0, 0, 200]);
    refused(read(&file, ""), "values \"#ffffff\", \"#000000\", \"#0000c8\"");
    for (options, cells) in
        [("cost=#0000C8", ".#1"), ("walls=light", "#.."), ("floor=#0000c8", "##.")]
    {
        assert_eq!(drawn(read(&file, options)), cells, "{options}");
    }
    refused(
        read(picture(2, ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 0, 255, 255]), ""),
        "Ambiguous",
    );
    refused(
        read(picture(3, ColorType::Grayscale, BitDepth::Eight, &[90, 130, 170]), ""),
        "Ambiguous",
    );
    refused(read(picture(2, ColorType::Grayscale, BitDepth::Eight, &[0, 1]), ""), "Ambiguous");
    let faint =
        picture(4, ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 0, 0, 102, 0, 102, 0, 255]);
    refused(read(&faint, ""), "\"faint\"");
    assert_eq!(drawn(read(&faint, "walls=faint walls=dark")), ".###");
    let mut framed = [0; 9];
    (framed[0], framed[8]) = (255, 255);
    refused(read(picture(9, ColorType::Grayscale, BitDepth::Eight, &framed), ""), "Ambiguous");
    for pale in [&[255, 220, 220, 255], &[255, 220, 220, 0]] {
        refused(read(picture(4, ColorType::Grayscale, BitDepth::Eight, pale), ""), "Ambiguous");
    }
    refused(read(&file[..45], ""), "damaged");
}
