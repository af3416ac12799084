#nullable enable

namespace Wendway.Native
{
    /// <summary>Each struct of options, as the native library starts it.</summary>
    internal static unsafe class Defaults
    {
        internal static WendwaySettings Settings()
        {
            Library.CheckVersion();
            WendwaySettings raw;
            Library.Check(Imports.wendway_default_settings(&raw, (uint)sizeof(WendwaySettings)));
            return raw;
        }

        internal static WendwayRules Rules()
        {
            Library.CheckVersion();
            WendwayRules raw;
            Library.Check(Imports.wendway_default_rules(&raw, (uint)sizeof(WendwayRules)));
            return raw;
        }

        internal static WendwayVoxelRules VoxelRules()
        {
            Library.CheckVersion();
            WendwayVoxelRules raw;
            Library.Check(Imports.wendway_default_voxel_rules(&raw, (uint)sizeof(WendwayVoxelRules)));
            return raw;
        }

        internal static WendwayPlacement Placement()
        {
            Library.CheckVersion();
            WendwayPlacement raw;
            Library.Check(Imports.wendway_default_placement(&raw, (uint)sizeof(WendwayPlacement)));
            return raw;
        }

        internal static WendwayFaces Faces()
        {
            Library.CheckVersion();
            WendwayFaces raw;
            Library.Check(Imports.wendway_default_faces(&raw, (uint)sizeof(WendwayFaces)));
            return raw;
        }

        internal static WendwayImportOptions Import()
        {
            Library.CheckVersion();
            WendwayImportOptions raw;
            Library.Check(Imports.wendway_default_import_options(&raw, (uint)sizeof(WendwayImportOptions)));
            return raw;
        }

        internal static WendwayBakeOptions Bake()
        {
            Library.CheckVersion();
            WendwayBakeOptions raw;
            Library.Check(Imports.wendway_default_bake_options(&raw, (uint)sizeof(WendwayBakeOptions)));
            return raw;
        }

        internal static WendwayOutlines Outlines()
        {
            Library.CheckVersion();
            WendwayOutlines raw;
            Library.Check(Imports.wendway_default_outlines(&raw, (uint)sizeof(WendwayOutlines)));
            return raw;
        }

        internal static WendwayReadOptions Read()
        {
            Library.CheckVersion();
            WendwayReadOptions raw;
            Library.Check(Imports.wendway_default_read_options(&raw, (uint)sizeof(WendwayReadOptions)));
            return raw;
        }

        internal static WendwaySight Sight()
        {
            Library.CheckVersion();
            WendwaySight raw;
            Library.Check(Imports.wendway_default_sight(&raw, (uint)sizeof(WendwaySight)));
            return raw;
        }

        internal static WendwayView View()
        {
            Library.CheckVersion();
            WendwayView raw;
            Library.Check(Imports.wendway_default_view(&raw, (uint)sizeof(WendwayView)));
            return raw;
        }

        internal static WendwayPlatformer Platformer()
        {
            Library.CheckVersion();
            WendwayPlatformer raw;
            Library.Check(Imports.wendway_default_platformer(&raw, (uint)sizeof(WendwayPlatformer)));
            return raw;
        }

        internal static WendwayIndexOptions Index()
        {
            Library.CheckVersion();
            WendwayIndexOptions raw;
            Library.Check(Imports.wendway_default_index_options(&raw, (uint)sizeof(WendwayIndexOptions)));
            return raw;
        }

        internal static WendwayPathOptions Path()
        {
            Library.CheckVersion();
            WendwayPathOptions raw;
            Library.Check(Imports.wendway_default_path_options(&raw, (uint)sizeof(WendwayPathOptions)));
            return raw;
        }

        internal static WendwayGroupOptions Group()
        {
            Library.CheckVersion();
            WendwayGroupOptions raw;
            Library.Check(Imports.wendway_default_group_options(&raw, (uint)sizeof(WendwayGroupOptions)));
            return raw;
        }

        internal static WendwayDiscOptions Disc()
        {
            Library.CheckVersion();
            WendwayDiscOptions raw;
            Library.Check(Imports.wendway_default_disc_options(&raw, (uint)sizeof(WendwayDiscOptions)));
            return raw;
        }

        internal static WendwayShape Shape()
        {
            Library.CheckVersion();
            WendwayShape raw;
            Library.Check(Imports.wendway_default_shape(&raw, (uint)sizeof(WendwayShape)));
            return raw;
        }

        internal static WendwayLinkOptions Link()
        {
            Library.CheckVersion();
            WendwayLinkOptions raw;
            Library.Check(Imports.wendway_default_link_options(&raw, (uint)sizeof(WendwayLinkOptions)));
            return raw;
        }

        internal static WendwayAgentOptions Agent()
        {
            Library.CheckVersion();
            WendwayAgentOptions raw;
            Library.Check(Imports.wendway_default_agent_options(&raw, (uint)sizeof(WendwayAgentOptions)));
            return raw;
        }
    }
}
