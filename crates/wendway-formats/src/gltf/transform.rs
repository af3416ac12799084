//! Where a node puts its mesh.

use serde_json::Value;

/// Where the three axes go, and then the origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transform([[f64; 3]; 4]);

impl Transform {
    pub const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]);

    pub fn of(node: &Value) -> Option<Self> {
        if node.get("matrix").is_some() {
            let matrix = numbers(&node["matrix"], [0.0; 16])?;
            return Some(Self(
                [0, 4, 8, 12]
                    .map(|column| [matrix[column], matrix[column + 1], matrix[column + 2]]),
            ));
        }
        let ([x, y, z, w], scale) =
            (numbers(&node["rotation"], [0.0, 0.0, 0.0, 1.0])?, numbers(&node["scale"], [1.0; 3])?);
        let turned = [
            [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)],
            [2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + x * w)],
            [2.0 * (x * z + y * w), 2.0 * (y * z - x * w), 1.0 - 2.0 * (x * x + y * y)],
        ];
        let [a, b, c] = [0, 1, 2].map(|axis| turned[axis].map(|part| part * scale[axis]));
        Some(Self([a, b, c, numbers(&node["translation"], [0.0; 3])?]))
    }

    /// `inner`, and then this.
    pub fn after(self, inner: Self) -> Self {
        Self(
            [0, 1, 2, 3]
                .map(|column| self.times(inner.0[column], if column == 3 { 1.0 } else { 0.0 })),
        )
    }

    pub fn apply(self, position: [f32; 3]) -> [f32; 3] {
        self.times(position.map(f64::from), 1.0).map(|at| at as f32)
    }

    /// Whether it turns faces inside out.
    pub fn mirrors(self) -> bool {
        let [a, b, c, _] = self.0;
        (0..3)
            .map(|axis| {
                a[axis]
                    * (b[(axis + 1) % 3] * c[(axis + 2) % 3]
                        - b[(axis + 2) % 3] * c[(axis + 1) % 3])
            })
            .sum::<f64>()
            < 0.0
    }

    fn times(self, [x, y, z]: [f64; 3], w: f64) -> [f64; 3] {
        [0, 1, 2].map(|part| {
            self.0[0][part] * x + self.0[1][part] * y + self.0[2][part] * z + self.0[3][part] * w
        })
    }
}

fn numbers<const N: usize>(value: &Value, mut numbers: [f64; N]) -> Option<[f64; N]> {
    if !value.is_null() {
        for (number, value) in
            numbers.iter_mut().zip(value.as_array().filter(|values| values.len() == N)?)
        {
            *number = value.as_f64()?;
        }
    }
    Some(numbers)
}
