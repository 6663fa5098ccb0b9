"""Writes generated/."""
