using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class ValueTests
    {
        public static void OptionsStartWithTheNativeDefaults()
        {
            var (settings, rules, voxel) = (new NavigatorSettings(), new GridRules(), new VoxelRules());
            var (placement, import, bake) = (new GridPlacement(), new ImportOptions(), new BakeOptions());
            var (read, path, agent) = (new ReadOptions(), new PathOptions(), new AgentOptions());
            Check.Equal((settings.Budget, settings.Searches), (50_000, 2));
            Check.Equal(
                (rules.Moves, rules.Corners, rules.Diagonal), (GridMoves.Eight, CornerRule.Never, DiagonalCost.Sqrt2));
            Check.Equal((voxel.Motion, voxel.Headroom, voxel.StepUp, voxel.Drop), (VoxelMotion.Flying26, 2, 1, 3));
            Check.Equal((placement.Space, placement.Origin, placement.CellSize), (WorldSpace.Unset, default, 1));
            Check.Equal((import.Weld, import.WeldHeight, import.Merge, read.Weld), (null, null, true, null));
            Check.Equal((bake.Radius, bake.Height, bake.MaxStep, bake.MaxSlope), (0.6f, 2, 0.9f, 45));
            Check.Equal((bake.CellSize, bake.CellHeight, bake.LeastIsland), (null, null, null));
            Check.Equal((path.Size, path.Snap, path.SnapHeight, path.CostLimit), (1, null, null, float.PositiveInfinity));
            Check.Equal((agent.Speed, agent.Acceleration, agent.Manual), (3.5f, float.PositiveInfinity, false));
        }

        public static void EachOptionKeepsItsValueAndChangesNoOther()
        {
            foreach (var type in SurfaceTests.OptionTypes)
            {
                var properties = type.GetProperties();
                foreach (var property in properties)
                {
                    var options = Activator.CreateInstance(type);
                    var expected = properties.Select(each => each.GetValue(options)).ToArray();
                    var index = Array.IndexOf(properties, property);
                    expected[index] = Another(property.PropertyType, expected[index]);
                    property.SetValue(options, expected[index]);
                    Check.Same(properties.Select(each => each.GetValue(options)), expected);
                }
            }
        }

        public static void PointsAndNodesAreValues()
        {
            Vector3 vector = At(1, 2.5f, 3);
            NavPoint point = vector;
            Check.Equal((vector.Y, point.X, point.Y, point.Z, point.ToString()), (2.5f, 1, 2.5f, 3, "(1, 2.5, 3)"));
            Check.That(point == At(1, 2.5f, 3) && point != At(1, 2.5f, 4) && point.Equals(point));
            CheckKeys(At(0, 1), At(-0f, 1), At(1, 0));
            var node = Cell(1, 2, 3);
            Check.Equal((node.X, node.Y, node.Z, node.ToString()), (1, 2, 3, "(1, 2, 3)"));
            Check.That(node == Cell(1, 2, 3) && node != Cell(1, 2) && node.Equals(node));
            CheckKeys(node, Cell(1, 2, 3), Cell(3, 2, 1));
        }

        public static void HandlesAreEqualOnlyInOneNavigator()
        {
            using var navigator = new Navigator();
            var map = navigator.AddSquare(1, 1);
            var (agent, request) = (map.AddAgent(map.PositionOf(default)), map.RequestNodePath(default, default));
            var field = map.AddFlowField(new NavNode[1]);
            using var clone = navigator.Clone();
            Check.That(map == map.In(navigator) && map != default && !map.Equals(map.In(clone)));
            Check.That(agent == agent.In(navigator) && agent != default && !agent.Equals(agent.In(clone)));
            Check.That(request == request.In(navigator) && request != default && !request.Equals(request.In(clone)));
            Check.That(field == field.In(navigator) && field != default && !field.Equals(field.In(clone)));
            Check.That(new[] { map.Id, agent.Id, request.Id, field.Id }.All(id => id != 0));
            Check.That(
                new[] { map.Navigator, agent.Navigator, request.Navigator, field.Navigator }.All(navigator.Equals));
            CheckKeys(map, map.In(navigator), navigator.AddSquare(1, 1));
            CheckKeys(agent, agent.In(navigator), map.AddAgent(map.PositionOf(default)));
            CheckKeys(request, request.In(navigator), map.RequestNodePath(default, default));
            CheckKeys(field, field.In(navigator), map.AddFlowField(new NavNode[1]));
        }

        private static void CheckKeys(object key, object same, object other) =>
            Check.That(key.Equals(same) && key.GetHashCode() == same.GetHashCode() && !key.Equals(other));

        private static object Another(Type type, object? value) => value switch
        {
            bool flag => !flag,
            int => 77,
            uint => 0x8000_0004,
            Enum => Enum.ToObject(type, 1),
            NavPoint => At(1, 2, 3),
            ReadOnlyMemory<float> => new ReadOnlyMemory<float>(new float[1]),
            ReadOnlyMemory<byte> => new ReadOnlyMemory<byte>(new byte[1]),
            ReadOnlyMemory<CellOverride> => new ReadOnlyMemory<CellOverride>(new CellOverride[1]),
            _ when type == typeof(bool?) => true,
            _ when type == typeof(int?) => 77,
            _ when type == typeof(SightOptions) => new SightOptions(),
            _ when type == typeof(GridRules) => FourWay,
            _ when type == typeof(IReadOnlyList<string>) => new[] { "~" },
            _ when type == typeof(string) => "Cave",
            _ => 7.5f,
        };
    }
}
