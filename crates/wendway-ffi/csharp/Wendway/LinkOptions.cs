#nullable enable

using Wendway.Native;

namespace Wendway
{
    // The kinds that the library gives a meaning. The options are in Options.g.cs.
    public sealed partial class LinkOptions
    {
        /// <summary>The <see cref="Kind"/> of the links by which a bake has the agent step off a ledge.</summary>
        public const int Drop = (int)Imports.WENDWAY_LINK_KIND_DROP;

        /// <summary>The kind of the links by which a bake has the agent jump across a gap, or up onto a ledge.</summary>
        public const int Jump = (int)Imports.WENDWAY_LINK_KIND_JUMP;
    }
}
