"""The differential test of Orrery against SWI-Prolog. scripts/compare-with-swi runs it."""
