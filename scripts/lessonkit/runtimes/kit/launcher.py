"""Runs this lesson's examples with no key. README.txt has the commands."""

# This is a download's run.py. Python 3.6 must get as far as being told that it is too old.

import json
import os
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = "3.11"

HERE = Path(__file__).resolve().parent
WINDOWS = sys.platform == "win32"
ENVIRONMENT = HERE / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if WINDOWS else "bin/python")
COMMAND = "py run.py" if WINDOWS else "python3 run.py"


def main(arguments: "list[str]") -> int:
    manifest = json.loads((HERE / "kit.json").read_text("utf-8"))
    strings = manifest["strings"]
    if sys.version_info < tuple(map(int, OLDEST_PYTHON.split("."))):
        found = sys.version.split()[0]
        print(strings["kit.old_python"].replace("{needed}", OLDEST_PYTHON).replace("{found}", found))
        return 2
    if arguments == ["--install"]:
        return install(strings)
    if PYTHON.exists() and Path(sys.prefix).resolve() != ENVIRONMENT.resolve():
        return hand_over([str(PYTHON), "-I", __file__, *arguments])
    # A shell completes the name of an example's folder with a slash.
    name = Path(arguments[0]).name if len(arguments) == 1 else ""
    if name not in manifest["examples"]:
        print(strings["kit.usage"], *(f"  {COMMAND} {each}" for each in manifest["examples"]), sep="\n")
        return 2
    sys.path.insert(0, str(HERE / "lessonkit.zip"))
    from lessonkit.runtimes.kit.example import run_example

    return run_example(HERE, name, manifest, COMMAND)


def install(strings: "dict[str, str]") -> int:
    print(strings["kit.installing"], flush=True)
    if subprocess.call([sys.executable, "-m", "venv", str(ENVIRONMENT)]):
        print(strings["kit.no_venv"])
        return 2
    pip = [str(PYTHON), "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", str(HERE / "requirements.txt")]):
        print(strings["kit.install_failed"])
        return 2
    print(strings["kit.installed"])
    return 0


def hand_over(command: "list[str]") -> int:
    if not WINDOWS:
        os.execv(command[0], command)
    # Ctrl+C reaches the other Python too, which has the last word.
    import signal

    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    # The program writes UTF-8 to the same terminal, whatever the system's own encoding.
    sys.stdout = open(1, "w", buffering=1, encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleOutputCP(65001)
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
