//! The module inside a Rust host.

use mlua::{Lua, Result};

#[test]
fn a_registered_module_can_be_required_and_raises_strings() -> Result<()> {
    let lua = Lua::new();
    wendway_lua::register(&lua)?;
    let script = r#"return select(2, pcall(require("wendway").Map.square, 1.5, 1))"#;
    let message: mlua::Value = lua.load(script).eval()?;
    let message = message.as_string().expect("the error is a string").to_string_lossy();
    assert!(message.contains("square: width must be an integer"), "{message}");
    Ok(())
}

#[test]
fn objects_outlive_a_second_opening() -> Result<()> {
    let lua = Lua::new();
    lua.globals().set("first", wendway_lua::open(&lua)?)?;
    lua.load("level = first.Map.square(4, 1)").exec()?;
    lua.globals().set("second", wendway_lua::open(&lua)?)?;
    let script = "
        local navigator = second.Navigator.new()
        return navigator:find_node_path(navigator:add_map(level), { 1, 1 }, { 4, 1 }).cost";
    assert_eq!(lua.load(script).eval::<f64>()?, 3.0);
    Ok(())
}

#[test]
fn every_call_of_the_navigator_is_in_the_module() -> Result<()> {
    let lua = Lua::new();
    let class: mlua::Table = wendway_lua::open(&lua)?.get("Navigator")?;
    let lines = include_str!("../../wendway/api.txt").lines();
    let calls =
        lines.filter_map(|line| line.split_once(" fn Navigator::")?.1.split(['(', '<']).next());
    let calls: Vec<&str> = calls.collect();
    assert!(calls.contains(&"update"));
    // A Lua state has one thread, so there is nothing to share a map with.
    for call in calls.into_iter().filter(|&call| call != "share_map") {
        let call = if call == "clone_from" { "copy_from" } else { call };
        assert!(class.contains_key(call)?, "Lua has no `{call}`");
    }
    Ok(())
}
