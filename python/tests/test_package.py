"""What is installed, and the page that describes it."""

import contextlib
import doctest
import importlib.metadata
import platform
import re
import tempfile
import unittest
from pathlib import Path

import orrery
from support import EngineTest

ROOT = Path(__file__).resolve().parents[2]


def replay(page):
    """Saves the page's Prolog files in an empty folder, and types its Python there."""
    text = page.read_text(encoding="utf-8")
    session = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, page.name,
                                                  str(page), 0)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for program, name in re.findall(r"```prolog\n(% (\S+)\n.*?)```", text, re.DOTALL):
            Path(name).write_text(program)
        return doctest.DocTestRunner().run(session)


class PackageTest(EngineTest):
    def test_version_and_types(self):
        self.assertEqual(importlib.metadata.version("orrery"), orrery.__version__)
        for name in ("py.typed", "_native.pyi"):
            self.assertTrue(Path(orrery.__file__).with_name(name).exists())

    def test_it_imports_neither_numpy_nor_pandas(self):
        self.run_script("""
    orrery.Engine().add_facts("t", [range(2)])
    assert not {"numpy", "pandas"} & set(sys.modules)
        """)

    def test_the_docstring(self):
        self.assertEqual(doctest.testmod(orrery).failed, 0)

    @unittest.skipUnless(platform.machine() == "x86_64", "there is no native code here")
    def test_it_has_native_code(self):
        self.engine.consult_text("down(0) :- !.  down(N) :- M is N - 1, down(M).")
        self.engine.once("down(1000000)")
        self.assertGreater(self.engine.statistics()["native_predicates"], 0)

    def test_the_sessions_in_the_manual(self):
        pages = [page for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md"))
                 if "```pycon" in page.read_text(encoding="utf-8")]
        self.assertIn(ROOT / "docs" / "python.md", pages)
        for page in pages:
            self.assertEqual(replay(page).failed, 0)
