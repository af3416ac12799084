-- The objects that a level's editor has marked on it.
local check = require "check"
local wendway = require "wendway"
local equal, point = check.equal, check.point

do -- Tiled's objects.
  local places = wendway.Map.read([[<map width="4" height="2" tilewidth="8" tileheight="8">
    <layer name="Walls" width="4" height="2"><data encoding="csv">0,0,0,0,0,0,0,1</data></layer>
    <objectgroup name="Things">
    <object id="7" name="Door" type="Exit" x="8" y="0" width="8" height="16"><properties>
      <property name="code" value="42"/><property name="uses" type="int" value="3"/>
      <property name="delay" type="float" value="0.5"/><property name="locked" type="bool" value="false"/>
    </properties></object>
    <object id="8" x="4" y="4"><polyline points="0,0 16,0"/></object></objectgroup></map>]]):places()
  equal(places[1], {
    name = "Door",
    class = "Exit",
    id = "7",
    position = point(12, 8),
    editor_position = point(8, 0),
    outline = { point(8, 0), point(16, 0), point(16, 16), point(8, 16) },
    line = {},
    properties = { code = "42", uses = 3, delay = 0.5, locked = false },
  })
  equal({ #places, places[2].line }, { 2, { point(4, 4), point(20, 4) } })
  equal(wendway.Map.square(1, 1):places(), {})
end

do -- LDtk's fields may be null, or lists.
  local project = [=[{ "jsonVersion": "1.5.3", "defs": { "layers": [] }, "levels": [{
    "identifier": "Cave", "pxWid": 16, "pxHei": 8, "layerInstances": [
    { "__identifier": "Things", "__type": "Entities", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "entityInstances": [
      { "__identifier": "Chest", "iid": "a1", "px": [0, 0], "__pivot": [0, 0], "fieldInstances": [
        { "__identifier": "owner", "__type": "String", "__value": null },
        { "__identifier": "word", "__type": "String", "__value": "null" },
        { "__identifier": "open", "__type": "Bool", "__value": true },
        { "__identifier": "loot", "__type": "Array<String>", "__value": ["Key", "Gem"] }] }] },
    { "__identifier": "Walls", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "intGridCsv": [0, 1] }
  ] }] }]=]
  local chest = wendway.Map.read(project, { walls = { "Walls" } }):places()[1]
  equal({ chest.name, chest.properties }, { "Chest", { word = "null", open = true, loot = '["Key","Gem"]' } })
end
