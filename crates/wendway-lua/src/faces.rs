//! `wendway.Faces`: geometry to import or bake.

use mlua::{Lua, Table, UserDataRef, Value};
use wendway::{Faces, Point, Space};

use crate::class::Class;
use crate::error::Result;
use crate::input::Input;
use crate::object::object;
use crate::values::{point, require_height, written_point};

#[derive(Default)]
pub struct LuaFaces {
    pub faces: Faces,
    /// Whether a vertex or a seed had only two numbers. Which way is up is not known until a map is made.
    lacks_height: bool,
}

object!(LuaFaces, "wendway.Faces");

impl From<Faces> for LuaFaces {
    fn from(faces: Faces) -> Self {
        Self { faces, lacks_height: false }
    }
}

impl LuaFaces {
    /// An argument's faces, if they suit a world with that way up.
    pub fn read(input: &Input, space: Space) -> Result<UserDataRef<Self>> {
        let faces = input.object::<Self>()?.borrow::<Self>()?;
        if faces.lacks_height && space != Space::Flat {
            Err(require_height(input))
        } else {
            Ok(faces)
        }
    }

    fn points(&mut self, input: &Input) -> Result<Vec<Point>> {
        let points = input.list(written_point)?;
        self.lacks_height |= points.iter().any(|(_, has_height)| !has_height);
        Ok(points.into_iter().map(|(point, _)| point).collect())
    }

    fn index(&self, input: &Input) -> Result<u32> {
        Ok((input.integer(1..=self.faces.vertices().len() as i64)? - 1) as u32)
    }
}

pub fn class(lua: &Lua) -> mlua::Result<Table> {
    let class = Class::new::<LuaFaces>(lua)?;
    class.function("new", [], |[]| Ok(LuaFaces::default()))?;
    class.function("from_triangles", ["vertices", "triangles"], |[vertices, triangles]| {
        let mut this = LuaFaces::default();
        this.faces = Faces::from_triangles(this.points(&vertices)?, &[]);
        triangles.list(|triangle| {
            let corners = <[u32; 3]>::try_from(triangle.list(|index| this.index(index))?);
            this.faces.add_face(corners.map_err(|_| triangle.error("must have three indices"))?, 0);
            Ok(())
        })?;
        Ok(this)
    })?;
    class.method("add_vertex", ["position"], |this: &mut LuaFaces, [position]| {
        let (position, has_height) = written_point(&position)?;
        this.lacks_height |= !has_height;
        Ok(u64::from(this.faces.add_vertex(position)) + 1)
    })?;
    class.method("add_face", ["vertices", "kind"], |this: &mut LuaFaces, [vertices, kind]| {
        this.faces.add_face(vertices.list(|index| this.index(index))?, kind.or(0)?);
        Ok(())
    })?;
    class.method("add_polygon", ["corners", "kind"], |this: &mut LuaFaces, [corners, kind]| {
        let (kind, corners) = (kind.or(0)?, this.points(&corners)?);
        this.faces.add_polygon(corners, kind);
        Ok(())
    })?;
    class.method(
        "add_height_map",
        ["rows", "origin", "spacing", "space"],
        |this: &mut LuaFaces, [rows, origin, spacing, space]| {
            let heights = rows.list(|row| {
                row.list(|height| {
                    if height.value == Value::Boolean(false) { Ok(f32::NAN) } else { height.get() }
                })
            })?;
            let (columns, space) =
                (heights.first().map_or(0, Vec::len), space.or(Space::default())?);
            if heights.iter().any(|row| row.len() != columns) {
                return Err(rows.error("must all be of the same length"));
            }
            let (origin, spacing) = (point(&origin, space == Space::Flat)?, spacing.or(1.0)?);
            let added =
                this.faces.add_height_map(&heights.concat(), columns, origin, [spacing; 2], space);
            Ok(added.map_err(wendway::Error::from)?)
        },
    )?;
    class.method("add_wall", ["a", "b"], |this: &mut LuaFaces, [a, b]| {
        this.faces.add_wall(this.index(&a)?, this.index(&b)?);
        Ok(())
    })?;
    class.method("add_seed", ["position"], |this: &mut LuaFaces, [position]| {
        let (position, has_height) = written_point(&position)?;
        this.lacks_height |= !has_height;
        this.faces.add_seed(position);
        Ok(())
    })?;
    class.method("vertices", [], |this: &mut LuaFaces, []| Ok(this.faces.vertices().to_vec()))?;
    class.method("faces", [], |this: &mut LuaFaces, []| {
        let from_one =
            |indices: &[u32]| indices.iter().map(|&index| u64::from(index) + 1).collect();
        let faces = this.faces.faces().map(|(indices, kind)| (from_one(indices), kind));
        Ok(faces.collect::<Vec<(Vec<u64>, u8)>>())
    })?;
    Ok(class.finish())
}
