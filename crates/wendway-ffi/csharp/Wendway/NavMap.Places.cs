#nullable enable

using System.Text;
using Wendway.Native;

namespace Wendway
{
    // The objects that a level's editor has marked on it.
    public readonly unsafe partial struct NavMap
    {
        /// <summary>A native call that fills a buffer with text, given the navigator's handle.</summary>
        private delegate WendwayStatus TextCall(ulong handle, byte* text, uint capacity, uint* count);

        /// <summary>
        /// The objects of the Tiled map, or the entities of the LDtk level, that the map came from. A .wway file keeps
        /// them. Each call makes new copies.
        /// </summary>
        public NavPlace[] GetPlaces()
        {
            using var call = Navigator.Enter();
            uint count;
            call.CheckFill(Imports.wendway_places(call.Handle, Id, null, 0, &count));
            var places = new NavPlace[count];
            fixed (WendwayPlace* raw = new WendwayPlace[count])
            {
                call.Check(Imports.wendway_places(call.Handle, Id, raw, count, &count));
                for (uint place = 0; place < count; place++)
                {
                    places[place] = ReadPlace(call, Id, place, raw[place]);
                }
            }
            return places;
        }

        private static NavPlace ReadPlace(Call call, ulong map, uint place, WendwayPlace raw)
        {
            var (outline, line) = (new NavPoint[raw.outline_count], new NavPoint[raw.line_count]);
            fixed (NavPoint* corners = outline, points = line)
            {
                uint written;
                call.Check(Imports.wendway_place_outline(
                    call.Handle, map, place, (WendwayPoint*)corners, raw.outline_count, &written));
                call.Check(Imports.wendway_place_line(
                    call.Handle, map, place, (WendwayPoint*)points, raw.line_count, &written));
            }
            var properties = new PlaceProperty[raw.property_count];
            for (uint property = 0; property < raw.property_count; property++)
            {
                properties[property] = ReadProperty(call, map, place, property);
            }
            var name = ReadText(call, (handle, text, capacity, count) =>
                Imports.wendway_place_name(handle, map, place, text, capacity, count));
            var className = ReadText(call, (handle, text, capacity, count) =>
                Imports.wendway_place_class(handle, map, place, text, capacity, count));
            var id = ReadText(call, (handle, text, capacity, count) =>
                Imports.wendway_place_id(handle, map, place, text, capacity, count));
            return new NavPlace(name, className, id, raw, outline, line, properties);
        }

        private static PlaceProperty ReadProperty(Call call, ulong map, uint place, uint property)
        {
            var name = ReadText(call, (handle, text, capacity, count) =>
                Imports.wendway_place_property_name(handle, map, place, property, text, capacity, count));
            var isText = false;
            var value = ReadText(call, (handle, text, capacity, count) =>
            {
                uint flag = 0;
                var status = Imports.wendway_place_property_value(
                    handle, map, place, property, text, capacity, count, &flag);
                isText = flag != 0;
                return status;
            });
            return new PlaceProperty(name, value, isText);
        }

        private static string ReadText(Call call, TextCall native)
        {
            uint count;
            call.CheckFill(native(call.Handle, null, 0, &count));
            fixed (byte* text = new byte[count])
            {
                call.Check(native(call.Handle, text, count, &count));
                return Encoding.UTF8.GetString(text, (int)count - 1);
            }
        }
    }
}
