"""Turns the build folder into files that work on any machine, in any folder."""
