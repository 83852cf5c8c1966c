"""The systems of the two papers in docs/papers.md."""
