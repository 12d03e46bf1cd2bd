from formulade.library.boards import card, geometry, picture

__all__ = ["card", "geometry", "picture"]
