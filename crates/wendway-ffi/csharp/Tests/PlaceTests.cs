using System.Linq;
using System.Text;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class PlaceTests
    {
        private const string Level = @"<map width='4' height='2' tilewidth='8' tileheight='8'>
            <layer name='Walls' width='4' height='2'><data encoding='csv'>0,0,0,0,0,0,0,1</data></layer><objectgroup name='Things'>
            <object id='7' name='Entrée' type='Exit' x='8' y='0' width='8' height='16'><properties>
            <property name='key' value='red'/><property name='uses' type='int' value='3'/></properties></object>
            <object id='8' x='4' y='4'><polyline points='0,0 16,0'/></object></objectgroup></map>";

        public static void AnEditorsObjectsArePlaces()
        {
            using var navigator = new Navigator();
            var places = navigator.ReadMap(Encoding.UTF8.GetBytes(Level)).GetPlaces();
            var (door, patrol) = (places[0], places[1]);
            Check.Equal((places.Length, door.Name, door.Class, door.Id, patrol.Name), (2, "Entrée", "Exit", "7", ""));
            Check.Equal((door.Position, door.EditorPosition), (At(12, 8), At(8, 0)));
            Check.Same(door.Outline, Rectangle(8, 0, 16, 16));
            Check.Same(patrol.Line, new[] { At(4, 4), At(20, 4) });
            Check.Same(
                door.Properties.Select(property => (property.Name, property.Value, property.IsText)),
                new[] { ("key", "red", true), ("uses", "3", false) });
            Check.Equal((door.GetProperty("uses"), door.GetProperty("size")), ("3", null));
            Check.Equal(navigator.AddSquare(1, 1).GetPlaces().Length, 0);
        }
    }
}
