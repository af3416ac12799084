//! Crowd scenes on ground made of cells 1 wide, with walls all round.

/// One agent of a scene.
#[derive(Clone, Copy, Debug)]
pub struct Walker {
    pub from: [f32; 2],
    pub to: Option<[f32; 2]>,
    pub radius: f32,
    pub speed: f32,
    pub holds_ground: bool,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub name: &'static str,
    pub size: [usize; 2],
    /// Row by row.
    pub walls: Vec<bool>,
    pub walkers: Vec<Walker>,
    /// The seconds in which all must arrive.
    pub limit: f32,
    /// How near to its goal an agent must end.
    pub tolerance: f32,
}

pub fn walker(from: [f32; 2], to: impl Into<Option<[f32; 2]>>) -> Walker {
    Walker { from, to: to.into(), radius: 0.4, speed: 3.0, holds_ground: false }
}

/// Points 2 apart, in columns of `depth`.
pub fn ranks(count: usize, depth: usize, x: f32, y: f32) -> Vec<[f32; 2]> {
    (0..count).map(|at| [x + 2.0 * (at / depth) as f32, y + 2.0 * (at % depth) as f32]).collect()
}

impl Scene {
    pub fn new(name: &'static str, width: usize, height: usize, limit: f32) -> Self {
        let walls = vec![false; width * height];
        Self { name, size: [width, height], walls, walkers: Vec::new(), limit, tolerance: 0.5 }
    }

    pub fn is_wall(&self, x: i32, y: i32) -> bool {
        let [width, height] = self.size.map(|side| side as i32);
        !(0..width).contains(&x)
            || !(0..height).contains(&y)
            || self.walls[(y * width + x) as usize]
    }

    /// Fills or clears the rectangle between two ranges of coordinates.
    pub fn paint(
        mut self,
        [left, right]: [usize; 2],
        [top, bottom]: [usize; 2],
        wall: bool,
    ) -> Self {
        for y in top..bottom {
            self.walls[y * self.size[0]..][left..right].fill(wall);
        }
        self
    }

    /// Makes some columns solid, except for some rows.
    pub fn gap(self, columns: [usize; 2], rows: [usize; 2]) -> Self {
        let height = self.size[1];
        self.paint(columns, [0, height], true).paint(columns, rows, false)
    }

    pub fn with(mut self, walkers: impl IntoIterator<Item = Walker>) -> Self {
        self.walkers.extend(walkers);
        self
    }

    pub fn across(self, points: &[[f32; 2]], distance: f32) -> Self {
        self.with(points.iter().map(|&[x, y]| walker([x, y], [x + distance, y])))
    }

    pub fn swap(self, points: &[[f32; 2]], distance: f32) -> Self {
        self.across(points, distance)
            .with(points.iter().map(|&[x, y]| walker([x + distance, y], [x, y])))
    }
}

/// The scenes on which other libraries have been measured.
pub fn standard() -> Vec<Scene> {
    let lane = |name, limit| Scene::new(name, 40, 11, limit).gap([10, 30], [5, 6]);
    let crooked = Scene::new("crooked lane", 40, 11, 35.0).gap([10, 30], [0, 0]);
    let crooked = [([10, 21], [2, 3]), ([20, 21], [2, 9]), ([20, 30], [8, 9])]
        .into_iter()
        .fold(crooked, |scene, (columns, rows)| scene.paint(columns, rows, false));
    let circle = (0..100).map(|at| {
        let (sine, cosine) = (at as f32 * std::f32::consts::TAU / 100.0).sin_cos();
        walker(
            [25.0 + 20.0 * cosine, 25.0 + 20.0 * sine],
            [25.0 - 20.0 * cosine, 25.0 - 20.0 * sine],
        )
    });
    let turned = |point: [f32; 2], turns| (0..turns).fold(point, |[x, y], _| [61.0 - y, x]);
    let crossroads = (0..4).flat_map(|turns| {
        ranks(50, 5, 3.5, 26.5)
            .into_iter()
            .map(move |[x, y]| walker(turned([x, y], turns), turned([x + 36.0, y], turns)))
    });
    let gathering = ranks(200, 20, 5.5, 1.5).into_iter().map(|from| walker(from, [45.5, 20.5]));
    let bystanders =
        (0..100).map(|at| walker([15.5 + (at / 10) as f32, 0.5 + (at % 10) as f32], None));
    vec![
        Scene::new("head-on", 30, 11, 8.0).swap(&[[5.5, 5.5]], 20.0),
        Scene::new("circle", 50, 50, 32.0).with(circle),
        Scene::new("hall", 60, 22, 43.0)
            .gap([20, 40], [9, 13])
            .swap(&ranks(50, 10, 5.5, 1.5), 41.0),
        Scene::new("door", 61, 42, 66.0)
            .gap([30, 31], [20, 22])
            .across(&ranks(200, 20, 5.5, 1.5), 32.0),
        Scene::new("door both ways", 41, 14, 27.0)
            .gap([20, 21], [6, 8])
            .swap(&ranks(30, 6, 5.5, 1.5), 22.0),
        lane("lane", 22.0).swap(&[[4.5, 5.5]], 31.0),
        lane("lane, five", 38.0).swap(&ranks(5, 5, 4.5, 1.5), 31.0),
        lane("lane, twenty", 76.0).swap(&ranks(20, 5, 1.5, 1.5), 31.0),
        crooked.swap(&ranks(5, 5, 4.5, 1.5), 31.0),
        Scene::new("dead end", 30, 11, 16.0).gap([10, 30], [5, 6]).swap(&[[4.5, 5.5]], 24.0),
        Scene { tolerance: 8.0, ..Scene::new("gather", 61, 42, 30.0).with(gathering) },
        Scene::new("bystanders", 40, 10, 12.0).across(&[[5.5, 5.5]], 30.0).with(bystanders),
        Scene::new("crossroads", 61, 61, 32.0).with(crossroads),
    ]
}

/// Scenes with junctions, several lanes, mixed sizes and speeds, and agents that stand in the way.
pub fn harder() -> Vec<Scene> {
    let lane = |name, limit| Scene::new(name, 40, 11, limit).gap([10, 30], [5, 6]);
    let rooms = [
        [0, 8, 12, 21],
        [25, 33, 12, 21],
        [12, 21, 0, 8],
        [12, 21, 25, 33],
        [8, 25, 16, 17],
        [16, 17, 8, 25],
    ];
    let junction = Scene::new("junction", 33, 33, 70.0).paint([0, 33], [0, 33], true);
    let junction =
        rooms.into_iter().fold(junction, |scene, [a, b, c, d]| scene.paint([a, b], [c, d], false));
    let turned = |point: [f32; 2], turns| (0..turns).fold(point, |[x, y], _| [33.0 - y, x]);
    let turning = (0..4).flat_map(|turns| {
        (1..4).map(move |exit| {
            let start = [2.5, 12.5 + 2.0 * exit as f32];
            walker(turned(start, turns), turned([4.5, start[1]], turns + exit))
        })
    });
    let mixed = |mut scene: Scene| {
        for (at, walker) in scene.walkers.iter_mut().enumerate() {
            (walker.radius, walker.speed) =
                ([0.25, 0.4, 0.9, 0.5][at % 4], [3.0, 2.0, 4.5][at % 3]);
        }
        scene
    };
    let tight = lane("tight lane", 50.0).swap(&ranks(5, 5, 4.5, 1.5), 31.0);
    let guard = |x, y| Walker { holds_ground: true, ..walker([x, y], None) };
    let two_doors = Scene::new("guarded door", 30, 15, 25.0).gap([14, 16], [7, 8]).paint(
        [14, 16],
        [12, 13],
        false,
    );
    vec![
        junction.with(turning),
        Scene::new("three lanes", 40, 21, 60.0)
            .gap([12, 28], [4, 5])
            .paint([12, 28], [10, 11], false)
            .paint([12, 28], [16, 17], false)
            .swap(&ranks(30, 10, 2.5, 1.5), 31.0),
        Scene::new("narrow door", 41, 14, 50.0)
            .gap([20, 21], [6, 7])
            .swap(&ranks(24, 6, 5.5, 1.5), 22.0),
        mixed(
            Scene::new("mixed hall", 60, 23, 70.0)
                .gap([20, 40], [9, 14])
                .swap(&ranks(30, 10, 5.5, 2.5), 41.0),
        ),
        mixed(
            Scene::new("mixed lane", 40, 13, 70.0)
                .gap([12, 28], [5, 7])
                .swap(&ranks(8, 4, 3.5, 3.5), 31.0),
        ),
        Scene {
            walkers: tight.walkers.iter().map(|&it| Walker { radius: 0.5, ..it }).collect(),
            ..tight
        },
        lane("idler in a lane", 14.0)
            .across(&[[4.5, 5.5]], 31.0)
            .with([14.5, 20.5].map(|x| walker([x, 5.5], None))),
        lane("niche", 16.0)
            .paint([18, 19], [4, 5], false)
            .across(&[[4.5, 5.5]], 31.0)
            .with([walker([13.5, 5.5], [14.5, 5.5])]),
        lane("both inside", 25.0)
            .with([walker([13.5, 5.5], [35.5, 5.5]), walker([26.5, 5.5], [4.5, 5.5])]),
        Scene::new("filling a dead end", 24, 11, 60.0).gap([10, 24], [5, 6]).with(
            [[7.5, 15.5], [5.5, 19.5], [3.5, 23.5]]
                .map(|[from, to]| walker([from, 5.5], [to, 5.5])),
        ),
        Scene::new("row of guards", 30, 21, 16.0)
            .across(&ranks(3, 3, 4.5, 8.5), 21.0)
            .with((0..11).map(|at| guard(15.0, 6.0 + 0.9 * at as f32))),
        two_doors.across(&[[4.5, 7.5]], 21.0).with([guard(14.5, 7.5)]),
    ]
}
