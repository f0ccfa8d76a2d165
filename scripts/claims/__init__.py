"""Tests published claims about search in the lab, and writes the pages that report on them."""
