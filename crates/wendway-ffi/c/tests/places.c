// The objects that a level's editor has marked on it.

#include "check.h"

static const char level[] =
    "<map width='4' height='2' tilewidth='8' tileheight='8'>"
    "<layer name='Walls' width='4' height='2'><data encoding='csv'>0,0,0,0,0,0,0,1</data></layer>"
    "<objectgroup name='Things'>"
    "<object id='7' name='Door' type='Exit' x='8' y='0' width='8' height='16'><properties>"
    "<property name='key' value='red'/><property name='uses' type='int' value='3'/>"
    "</properties></object>"
    "<object id='8' x='4' y='4'><polyline points='0,0 16,0'/></object></objectgroup></map>";

static void places_have_positions_and_shapes(WendwayMap map) {
    WendwayPlace places[2];
    WendwayPoint points[4];
    uint32_t count;
    OK(wendway_places(navigator, map, places, COUNT(places), &count));
    CHECK(count == 2 && is_at(places[0].position, flat(12, 8)));
    CHECK(is_at(places[0].editor_position, flat(8, 0)) && places[0].property_count == 2);
    CHECK(places[0].outline_count == 4 && places[0].line_count == 0 && places[1].line_count == 2);
    OK(wendway_place_outline(navigator, map, 0, points, COUNT(points), &count));
    CHECK(count == 4 && is_at(points[2], flat(16, 16)));
    OK(wendway_place_line(navigator, map, 1, points, COUNT(points), &count));
    CHECK(count == 2 && is_at(points[1], flat(20, 4)));
    EXPECT(BAD_VALUE, wendway_place_line(navigator, map, 2, points, COUNT(points), &count));
    CHECK(strstr(message(), "`place` is 2") != NULL);
}

static void places_have_names_and_properties(WendwayMap map) {
    char text[8];
    uint32_t count, is_text;
    OK(wendway_place_name(navigator, map, 0, text, sizeof text, &count));
    CHECK(strcmp(text, "Door") == 0 && count == 5);
    OK(wendway_place_class(navigator, map, 0, text, sizeof text, &count));
    CHECK(strcmp(text, "Exit") == 0);
    OK(wendway_place_id(navigator, map, 1, text, sizeof text, &count));
    CHECK(strcmp(text, "8") == 0);
    OK(wendway_place_property_name(navigator, map, 0, 1, text, sizeof text, &count));
    CHECK(strcmp(text, "uses") == 0);
    OK(wendway_place_property_value(navigator, map, 0, 1, text, sizeof text, &count, &is_text));
    CHECK(strcmp(text, "3") == 0 && !is_text);
    EXPECT(BUFFER_TOO_SMALL,
           wendway_place_property_value(navigator, map, 0, 0, text, 3, &count, &is_text));
    CHECK(strcmp(text, "re") == 0 && count == 4 && is_text);
    EXPECT(BAD_VALUE, wendway_place_property_name(navigator, map, 1, 0, text, sizeof text, &count));
}

void test_places(void) {
    WendwayMap map;
    OK(wendway_read_map(navigator, (const uint8_t *)level, sizeof level - 1, NULL, 0, NULL, &map));
    places_have_positions_and_shapes(map);
    places_have_names_and_properties(map);
}
