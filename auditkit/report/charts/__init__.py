"""Kinds of chart. Each takes plain numbers and labels, and returns SVG with its table."""
