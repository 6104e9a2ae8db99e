"""Listing states: those within reach of a rule, and the assignments to a graph's vertices."""
