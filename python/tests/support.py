"""What the tests share."""

import subprocess
import sys
import textwrap
import unittest

import orrery

PATIENCE = 900  # Seconds, only so that a hang is reported.


def eager_engine(**options):
    """One whose workers share work at every chance."""
    return orrery.Engine(workers=3, parallel="all", grain=0, **options)


class EngineTest(unittest.TestCase):
    def setUp(self):
        self.engine = orrery.Engine(workers=1, dialect="iso")

    def values(self, goal, **parameters):
        """Those of X."""
        return [answer["X"] for answer in self.engine.query(goal, **parameters)]

    def run_script(self, script, status=0):
        """In a process of its own. Gives what it printed, which must not be to standard error."""
        source = "import os, signal, sys, threading, time, orrery\n" + textwrap.dedent(script)
        done = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True,
                              timeout=PATIENCE, stdin=subprocess.DEVNULL, check=False)
        self.assertEqual((done.returncode, done.stderr), (status, ""))
        return done.stdout
