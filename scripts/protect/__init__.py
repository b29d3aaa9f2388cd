"""The PROTECT checker: syntax reads C, flow makes graphs, paths walks them over a model heap."""
