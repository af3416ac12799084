use crate::run;

#[test]
fn bad_input_exits_with_2_and_names_the_place_and_the_cause() {
    let files = [
        ("good", "S../..G"),
        ("bare", "..."),
        ("roads", "SrG"),
        ("ragged", "type octile/height 2/width 3/map/.../.."),
        ("cut", "type octile/height 3/width 3/map/..."),
        ("huge", "type octile/height 1000000/width 1000000/map/..."),
        ("far", "version 1/0 good 3 2 0 0 1 1 1.41/0 good 3 2 0 0 3 1 2"),
    ];
    for (arguments, message) in [
        ("info ragged", "ragged:6: row has 2 cells, but the header says width 3"),
        ("info cut --json", "cut:5: the file ends after 1 rows, but the header says height 3"),
        ("info huge", "huge:3: a grid of 1000000 by 1000000 is over the limit"),
        ("info missing", "missing: cannot read the file"),
        ("info .", ".: cannot read the file"),
        (
            "path good --from -1,0",
            "good: the start (-1, 0) is off the map, whose last cell is (2, 1)",
        ),
        ("path good --to 0,2", "good: the goal (0, 2) is off the map"),
        ("path good --to 1.5,0", "two whole numbers"),
        ("path good --to 1,0,0", "two whole numbers"),
        ("path bare --to 1,0", "bare: no start is marked; give --from X,Y"),
        ("path good --picture p.gif", "must end in .png or .svg"),
        ("path good --picture nowhere/p.png", "nowhere/p.png: cannot write the picture"),
        ("path good --algo jps --size 17", "jump point search cannot honour"),
        ("path good --algo jps --cost .=2", "jump point search cannot honour"),
        ("path good --size 0", "0 is not in 1..=256"),
        ("path good --cost r=0", "a weight must be from 0.01 to 1000"),
        ("path good --cost r=NaN", "a weight must be from 0.01 to 1000"),
        ("path good --cost road=2", "one letter, '=' and a weight"),
        ("path good --cost r=2 --cost r=3", "gives \"r\" twice"),
        ("path roads --cost w=2", "roads:1: unknown letter 'r' in column 2"),
        ("check good far", "far:3: the goal (3, 1) is off the map"),
        ("check bare far", "far:2: the query is for a map of 3 by 2, but the map given is 3 by 1"),
        ("check far good", "far:1: this is a scenario file"),
    ] {
        let output = run(&files, arguments);
        assert!(output.stderr.contains(message), "{arguments}: {}", output.stderr);
        assert_eq!((output.status, output.stdout.as_str()), (2, ""), "{arguments}");
    }
}
