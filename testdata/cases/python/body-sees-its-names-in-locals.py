# oracle: none
"""Greets."""
name = "Ada"
return [__doc__, "{name}".format(**locals()), "name" in vars(), "name" in dir()] == ["Greets.", "Ada", True, True]
