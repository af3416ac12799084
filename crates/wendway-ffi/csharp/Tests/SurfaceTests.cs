using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Wendway.Checks;

namespace Wendway.Tests
{
    /// <summary>What the library is made of, found by reflection.</summary>
    internal static class SurfaceTests
    {
        private const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic
            | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;

        private static readonly Assembly Library = typeof(Navigator).Assembly;

        internal static IEnumerable<Type> OptionTypes => Library.GetExportedTypes()
            .Where(type => type.IsClass && type != typeof(WendwayException))
            .Where(type => type.GetProperties().Any(property => property.CanWrite));

        private static IEnumerable<MethodInfo> Methods =>
            Library.GetTypes().SelectMany(type => type.GetMethods(Declared));

        private static MethodInfo[] Imports =>
            Methods.Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).ToArray();

        public static void OnlyFixedWidthNumbersCrossTheBoundary()
        {
            Check.That(Imports.Length > 80);
            Type[] unfit = { typeof(bool), typeof(char), typeof(string), typeof(Action), typeof(IntPtr) };
            Check.That(!unfit.Any(IsPlain) && !IsPlain(typeof(KeyValuePair<int, bool>)));
            var others = Imports.Where(import =>
                !IsPlain(import.ReturnType) || !import.GetParameters().All(parameter =>
                    IsPlain(parameter.ParameterType)));
            Check.Same(others, Array.Empty<MethodInfo>());
        }

        public static void EveryImportIsCalled()
        {
            const byte CallInstruction = 0x28;
            var code = Methods.Concat<MethodBase>(Library.GetTypes().SelectMany(type => type.GetConstructors()))
                .SelectMany(method => method.GetMethodBody()?.GetILAsByteArray() ?? Array.Empty<byte>())
                .ToArray();
            var unused = Imports.Where(import =>
                code.AsSpan().IndexOf(BitConverter.GetBytes(import.MetadataToken).Prepend(CallInstruction)
                    .ToArray()) < 0);
            Check.Same(unused, Array.Empty<MethodInfo>());
        }

        public static void EveryNativeChoiceHasAPublicOne()
        {
            int Count(bool isPublic) => Library.GetTypes()
                .Where(type => type.IsEnum && type.IsPublic == isPublic)
                .Sum(type => Enum.GetValues(type).Length);
            // Success and a short buffer are not errors here.
            Check.Equal(Count(true), Count(false) - 2);
        }

        public static void EveryPublicMethodIsUsedByATest()
        {
            var used = new HashSet<int>(Referenced().Where(member =>
                member.Module.Assembly == Library).Select(member => member.MetadataToken));
            // Options are tested by reflection, and these four are called through a base type.
            string[] inherited = { nameof(Equals), nameof(GetHashCode), nameof(ToString), nameof(IDisposable.Dispose) };
            var unused = Library.GetExportedTypes().Except(OptionTypes)
                .SelectMany(type => type.GetMethods(Declared))
                .Where(method =>
                    method.IsPublic && !inherited.Contains(method.Name) && !used.Contains(method.MetadataToken))
                .Where(method => method.DeclaringType != typeof(MeshFaces) || method.ReturnType == typeof(void));
            Check.Same(unused, Array.Empty<MethodInfo>());
        }

        private static List<MemberInfo> Referenced()
        {
            const int FirstMemberReference = 0x0A000001;
            var members = new List<MemberInfo>();
            for (var token = FirstMemberReference; ; token++)
            {
                try
                {
                    members.Add(typeof(SurfaceTests).Module.ResolveMember(token));
                }
                catch (ArgumentOutOfRangeException)
                {
                    return members;
                }
            }
        }

        private static bool IsPlain(Type type)
        {
            if (type.IsPointer || type.IsEnum)
            {
                return IsPlain(type.IsEnum ? type.GetEnumUnderlyingType() : type.GetElementType());
            }
            return type.IsPrimitive
                ? Type.GetTypeCode(type) is >= TypeCode.SByte and <= TypeCode.Double
                : type.IsValueType && type.IsLayoutSequential && type.GetFields(Declared).All(field =>
                    IsPlain(field.FieldType));
        }
    }
}
