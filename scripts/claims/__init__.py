"""Tests published claims about search in the lab, and writes docs/experiments.md."""
