#nullable enable

using System.Collections.Generic;
using System.Linq;
using Wendway.Native;

namespace Wendway
{
    /// <summary>
    /// An object of a Tiled map or an entity of an LDtk level, such as a spawn point, a door or a patrol line.
    /// </summary>
    public sealed class NavPlace
    {
        internal NavPlace(
            string name,
            string className,
            string id,
            in WendwayPlace raw,
            NavPoint[] outline,
            NavPoint[] line,
            PlaceProperty[] properties)
        {
            (Name, Class, Id) = (name, className, id);
            (Position, EditorPosition) = (new NavPoint(raw.position), new NavPoint(raw.editor_position));
            (Outline, Line, Properties) = (outline, line, properties);
        }

        /// <summary>A Tiled object's name, which may be empty, or an LDtk entity's identifier.</summary>
        public string Name { get; }

        /// <summary>A Tiled object's class or type, which may be empty, or an LDtk entity's identifier.</summary>
        public string Class { get; }

        /// <summary>The id by which the properties of other places refer to this one.</summary>
        public string Id { get; }

        /// <summary>
        /// Where the place is on the map: the start of its line if that is all it has, and otherwise its middle.
        /// </summary>
        public NavPoint Position { get; }

        /// <summary>The x and y that the editor shows for it, in pixels, which are often those of a corner.</summary>
        public NavPoint EditorPosition { get; }

        /// <summary>The corners of the area that the place covers on the map, if it covers any.</summary>
        public IReadOnlyList<NavPoint> Outline { get; }

        /// <summary>
        /// The points on the map of a Tiled polyline. For an LDtk entity with fields of points, its position and then
        /// those.
        /// </summary>
        public IReadOnlyList<NavPoint> Line { get; }

        /// <summary>Its properties or fields, with those that come from its template, tile or class.</summary>
        public IReadOnlyList<PlaceProperty> Properties { get; }

        /// <summary>The value of the property with this name, or null if there is none.</summary>
        public string? GetProperty(string name)
        {
            Values.NotNull(name, nameof(name));
            return Properties.FirstOrDefault(property => property.Name == name)?.Value;
        }
    }

    /// <summary>A property of a <see cref="NavPlace"/>.</summary>
    public sealed class PlaceProperty
    {
        internal PlaceProperty(string name, string value, bool isText) => (Name, Value, IsText) = (name, value, isText);

        /// <summary>
        /// The property's name. A member of a Tiled class is named after the property that holds it:
        /// <c>physics.solid</c>.
        /// </summary>
        public string Name { get; }

        /// <summary>The property's value, as text.</summary>
        public string Value { get; }

        /// <summary>
        /// Whether the value is text in the editor too. If not, it is written as in JSON: <c>3</c>, <c>true</c> or
        /// <c>["Key"]</c>.
        /// </summary>
        public bool IsText { get; }
    }
}
