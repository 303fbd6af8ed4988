from .words import shout

NAME = "lib"
