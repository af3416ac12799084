#nullable enable

using Wendway.Native;

namespace Wendway
{
    public readonly unsafe partial struct NavMap
    {
        /// <summary>
        /// Builds an index, which later queries use by themselves. After an edit they use only what is still sure to
        /// be right, updates mend what they can, and a path's algorithm says what answered. This call does all the
        /// work, and <see cref="CreateIndexBuilder"/> spreads it out.
        /// </summary>
        public void BuildIndex(IndexOptions? options = null)
        {
            using var call = Navigator.Enter();
            options ??= new IndexOptions();
            fixed (float* weights = &Values.Start(options.Weights.Span))
            {
                var raw = options.ToNative(weights);
                call.Check(Imports.wendway_build_index(call.Handle, Id, &raw));
            }
        }

        /// <summary>A builder of an index of the map as it is now, which does no work yet.</summary>
        public IndexBuilder CreateIndexBuilder(IndexOptions? options = null)
        {
            using var call = Navigator.Enter();
            options ??= new IndexOptions();
            ulong created;
            fixed (float* weights = &Values.Start(options.Weights.Span))
            {
                var raw = options.ToNative(weights);
                var status = Imports.wendway_create_index_builder(call.Handle, Id, &raw, &created);
                call.Check(Library.CollectIfFull(status)
                    ? Imports.wendway_create_index_builder(call.Handle, Id, &raw, &created)
                    : status);
            }
            return new IndexBuilder(created);
        }

        /// <summary>
        /// Takes the index that a builder has finished. The map may have been edited since the builder was made.
        /// </summary>
        public void AdoptIndex(IndexBuilder builder)
        {
            using var call = Navigator.Enter();
            using var other = Values.NotNull(builder, nameof(builder)).Enter();
            call.Check(Imports.wendway_adopt_index(call.Handle, Id, other.Handle));
        }

        /// <summary>Frees its index, if it has one.</summary>
        public void RemoveIndex()
        {
            using var call = Navigator.Enter();
            call.Check(Imports.wendway_remove_index(call.Handle, Id));
        }

        /// <summary>What its index holds, if one has been built.</summary>
        public IndexInfo? GetIndexInfo()
        {
            using var call = Navigator.Enter();
            WendwayIndexInfo info;
            uint found;
            call.Check(Imports.wendway_index_info(call.Handle, Id, &info, &found));
            return found != 0 ? new IndexInfo(info) : null;
        }
    }
}
