"""Running one step of a build, and stopping with a plain message if it fails."""

import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from product import ROOT

Command = Sequence[str | Path]


def say(step: str) -> None:
    print(f"== {step}", flush=True)


def attempt(
    command: Command,
    environment: Mapping[str, str] | None = None,
    folder: Path = ROOT,
    seconds: float | None = None,
) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            cwd=folder,
            env=environment,
            timeout=seconds,
            # Python under Wine needs all three streams, and cannot use a redirected file.
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    except FileNotFoundError:
        sys.exit(f"The build needs {command[0]}: see docs/building.md.")
    except subprocess.TimeoutExpired as late:
        said = late.output.decode(errors="replace") if isinstance(late.output, bytes) else ""
        sys.exit(f"{said}\nStill running after {seconds} seconds: {_shown(command)}")


def run(
    command: Command,
    environment: Mapping[str, str] | None = None,
    folder: Path = ROOT,
    seconds: float | None = None,
) -> str:
    """The output of a command that has to succeed."""
    done = attempt(command, environment, folder, seconds)
    if done.returncode:
        sys.exit(f"{done.stdout}\nFailed with status {done.returncode}: {_shown(command)}")
    return done.stdout


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def _shown(command: Command) -> str:
    return shlex.join(map(str, command))
