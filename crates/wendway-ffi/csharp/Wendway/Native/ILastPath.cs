#nullable enable

using System;

namespace Wendway.Native
{
    /// <summary>A navigator or a searcher, each of which keeps the last path that it found.</summary>
    internal interface ILastPath
    {
        int CopyLastPoints(Span<NavPoint> points);

        int CopyLastNodes(Span<NavNode> nodes);

        int CopyLastLinks(Span<int> indices);

        int CopyLastLinkTags(Span<uint> tags);
    }
}
