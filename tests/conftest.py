import os
import shutil

import pytest

from prover.cli import main

# A finding that the kernel rejects, or a fault, fails the test instead of becoming a polite message.
os.environ["PROVER_DEBUG"] = "1"


@pytest.fixture
def cli(capsys):
    """Run a command in this process. Returns its exit status, standard output and standard error."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def tool():
    """Finds a program on the PATH. Without it the test is skipped, unless PROVER_REQUIRE_TOOLS is set."""

    def find(name):
        if not (path := shutil.which(name)):
            (pytest.fail if os.environ.get("PROVER_REQUIRE_TOOLS") else pytest.skip)(f"`{name}` is not on the PATH")
        return path

    return find
