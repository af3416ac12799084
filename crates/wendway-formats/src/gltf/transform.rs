//! Affine transforms, as nodes, instances and joints have them.

use serde_json::Value;

/// Where the three axes go, and then the origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transform([[f64; 3]; 4]);

impl Transform {
    pub const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]);

    /// From a node's space to its parent's, or `None` if the node's transform is damaged.
    pub fn of_node(node: &Value) -> Option<Self> {
        if !node["matrix"].is_null() {
            let matrix = numbers(&node["matrix"], [0.0; 16])?;
            // A matrix written row by row has its translation where these zeros belong.
            let is_affine = [3, 7, 11].iter().all(|&at| matrix[at].abs() < 1e-4);
            return is_affine.then(|| Self::from_matrix(matrix));
        }
        Some(Self::from_parts(
            numbers(&node["translation"], [0.0; 3])?,
            numbers(&node["rotation"], [0.0, 0.0, 0.0, 1.0])?,
            numbers(&node["scale"], [1.0; 3])?,
        ))
    }

    /// From a 4 × 4 matrix that is written column by column.
    pub fn from_matrix(matrix: [f64; 16]) -> Self {
        Self([0, 4, 8, 12].map(|column| [matrix[column], matrix[column + 1], matrix[column + 2]]))
    }

    /// Scales, then rotates by a quaternion, then translates.
    pub fn from_parts(translation: [f64; 3], [x, y, z, w]: [f64; 4], scale: [f64; 3]) -> Self {
        // A quantised quaternion is not quite of unit length, and unless that is divided out it
        // stretches the mesh. A quaternion of zeros does not rotate.
        let length_squared = x * x + y * y + z * z + w * w;
        let k = if length_squared == 0.0 { 0.0 } else { 2.0 / length_squared };
        let rotated = [
            [1.0 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)],
            [k * (x * y - z * w), 1.0 - k * (x * x + z * z), k * (y * z + x * w)],
            [k * (x * z + y * w), k * (y * z - x * w), 1.0 - k * (x * x + y * y)],
        ];
        let [a, b, c] = [0, 1, 2].map(|axis| rotated[axis].map(|part| part * scale[axis]));
        Self([a, b, c, translation])
    }

    /// The transform that applies `inner` first, and then `self`.
    pub fn after(self, inner: Self) -> Self {
        Self(
            [0, 1, 2, 3]
                .map(|column| self.times(inner.0[column], if column == 3 { 1.0 } else { 0.0 })),
        )
    }

    pub fn apply(self, position: [f32; 3]) -> [f32; 3] {
        self.times(position.map(f64::from), 1.0).map(|at| at as f32)
    }

    /// Whether the transform turns faces inside out.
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
