using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Wendway.Checks;
using static Wendway.Tests.Fixtures;

namespace Wendway.Tests
{
    internal static class FileTests
    {
        public static void AMapSurvivesAFileWithAnyName()
        {
            using var navigator = new Navigator();
            var (map, file) = (navigator.Draw("S#G/...", FourWay), Path.Combine(Program.Scratch, "höhle 🗺.wway"));
            File.Delete(file);
            Refused(ErrorKind.IO, () => navigator.LoadMap(file), "höhle 🗺");
            map.Save(file);
            Check.Same(File.ReadAllBytes(file), map.Write());
            Check.Near(navigator.LoadMap(file).FindNodePath(Cell(0, 0), Cell(2, 0)).Cost, 4);
            Check.Same(navigator.ReadMap(map.Write()).Write(), map.Write());
            Refused(ErrorKind.BadFile, () => navigator.ReadMap(map.Write().AsSpan(0, 20)));
        }

        public static void AnEditorsFileTakesNamesAndLimits()
        {
            using var navigator = new Navigator();
            var project = Encoding.UTF8.GetBytes(@"{'levels': [{'identifier': 'Cave', 'worldX': -24, 'worldY': 0,
                'layerInstances': [{'__identifier': 'Rocks', '__type': 'IntGrid', '__cWid': 3, '__cHei': 2,
                                    '__gridSize': 8, 'intGridCsv': [0, 7, 0, 0, 0, 0]}]}]}".Replace('\'', '"'));
            Refused(ErrorKind.Ambiguous, () => navigator.ReadMap(project), "Rocks");
            var options = new ReadOptions { Walls = new[] { "9" }, Floor = new[] { "0" }, Level = "*" };
            var map = navigator.ReadMap(project, options);
            Check.Same(map.GetNotes(), new[] { "Nothing on the map has the name \"9\"." });
            Check.Near(map.FindNodePath(map.CellOfTile(-3, 0), Cell(2, 0)).Cost, 4);
            Check.Equal(map.TileOfCell(Cell(2, 1)), (-1, 1));
            Check.Equal(navigator.AddSquare(1, 1).GetNotes().Length, 0);
            Refused(ErrorKind.OverLimit, () => navigator.ReadMap(project, new ReadOptions { MaxCells = 5 }));
        }

        public static void LabelsAreSkippedWhenAsked()
        {
            using var navigator = new Navigator();
            var table = Encoding.UTF8.GetBytes("oak,0,1,0\nelm,0,0,0");
            Refused(ErrorKind.Ambiguous, () => navigator.ReadMap(table), "skip_columns = 1");
            var map = navigator.ReadMap(table, new ReadOptions { SkipRows = 0, SkipColumns = 1, MaxFiles = 0 });
            Check.Near(map.FindNodePath(Cell(0, 0), Cell(2, 0)).Cost, 4);
            var summed = Encoding.UTF8.GetBytes("0,1,1\n0,0,1\n1,0,0\n1,1,2");
            Refused(ErrorKind.Ambiguous, () => navigator.ReadMap(summed), "skip_totals = true");
            map = navigator.ReadMap(summed, new ReadOptions { SkipTotals = true });
            Check.Near(map.FindNodePath(Cell(0, 0), Cell(0, 1)).Cost, 1);
            Refused(ErrorKind.BadValue, () => navigator.ReadMap(table, new ReadOptions { Project = "p" }), "Tiled");
        }

        public static void AMapKeepsItsWeights()
        {
            using var navigator = new Navigator();
            var map = navigator.AddSquare(3, 1);
            Check.Equal(map.GetWeights().Length, 0);
            map.SetWeights(new[] { 3f });
            var copy = navigator.ReadMap(map.Write());
            Check.Near(copy.FindNodePath(Cell(0, 0), Cell(2, 0)).Cost, 6);
            Check.Equal(copy.GetWeights()[0], 3f);
        }

        public static void AFileThatNamesAnotherAsksForIt()
        {
            using var navigator = new Navigator();
            var scene = Encoding.UTF8.GetBytes(@"{
                'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],
                'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],
                'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3',
                               'min': [0, 0, 0], 'max': [9, 0, 9]}],
                'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'floor.bin', 'byteLength': 36}]
            }".Replace('\'', '"'));
            var name = Refused(ErrorKind.MissingFile, () => navigator.ReadMap(scene)).Message;
            Check.Equal(name, "floor.bin");
            var floor = new[] { 0, 0, 0, 0, 0, 9, 9, 0, 0f }.SelectMany(BitConverter.GetBytes).ToArray();
            var map = navigator.ReadMap(scene, others: new Dictionary<string, byte[]> { [name] = floor });
            Check.Near(map.FindPath(At(1, 0, 1), At(4, 0, 1)).Length, 3);
        }
    }
}
