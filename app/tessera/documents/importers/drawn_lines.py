"""A line that is drawn across the page. In a paragraph of its own, it breaks a scene."""

# In points.
_THICKEST = 4
_SHORTEST = 70


def is_drawn_line(width: float, height: float) -> bool:
    """For a shape or a picture, by its size in points."""
    return height <= _THICKEST and width >= _SHORTEST
