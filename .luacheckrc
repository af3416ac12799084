-- Only what every version of Lua has.
std = "min"
include_files = { "**/*.lua", ".luacheckrc" }
-- Annotated functions have no bodies.
files["crates/wendway-lua/types"] = { unused_args = false, ignore = { "241" } }
