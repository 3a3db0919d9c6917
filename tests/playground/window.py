"""Runs lope-playground as a person would, under Xvfb with real key events. Prints TAP."""
import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import traceback
from pathlib import Path

PLAYGROUND, SIM = (str(Path(argument).resolve()) for argument in sys.argv[1:3])
SMALL = [PLAYGROUND, "--size", "320x200"]  # Xvfb draws in software.
PATIENCE_SECONDS = 120
# Neither the user's own display nor their gamepads may take part. Mesa leaks on leaving.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")} | {
    "SDL_VIDEODRIVER": "x11,offscreen",
    "SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT": "0x1234/0x5678",
    "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0",
}


class Skipped(Exception):
    pass


@contextlib.contextmanager
def started(command, **keywords):
    """Ends the program if it hangs, so that reading from it ends too."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **keywords) as process:
        watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            process.terminate()
            process.wait()
            watchdog.cancel()


@contextlib.contextmanager
def own_display():
    missing = [program for program in ("Xvfb", "xdotool") if not shutil.which(program)]
    if missing:
        raise Skipped(f"needs {' and '.join(missing)}")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "320x200x24", "-nolisten", "tcp", "-noreset"]
    with started(command, stderr=subprocess.DEVNULL) as server:
        yield ENVIRONMENT | {"DISPLAY": f":{int(server.stdout.readline())}"}


def wait_for(playground, pattern):
    for line in playground.stdout:
        if found := re.search(pattern, line):
            return found
    raise AssertionError(f"the playground ended before it printed {pattern}")


def replay(recording, *options):
    lines = subprocess.run([SIM, recording, *options], check=True, stdout=subprocess.PIPE).stdout.splitlines()
    return [json.loads(line) for line in lines]


def assert_refused(arguments, status, words, environment=ENVIRONMENT):
    result = subprocess.run([PLAYGROUND, *arguments], env=environment, capture_output=True, text=True,
                            timeout=PATIENCE_SECONDS)
    assert result.returncode == status and words in result.stderr, result


def what_is_played_replays_bit_for_bit(folder):
    older = folder / "recording-1.json"
    older.write_text("older")
    with own_display() as environment, started(
            [*SMALL, "--events", "--record", "played.json"], env=environment, cwd=folder) as playground:

        def send(words):
            subprocess.run(["xdotool", *words.split()], env=environment, check=True)

        wait_for(playground, "^Playing")
        send("key F2 Tab 1")
        wait_for(playground, "landed")
        send("key Right space")
        jump_tick = int(wait_for(playground, r"(\d+) jumped")[1])
        wait_for(playground, "landed")
        send("key F5")
        saved = wait_for(playground, r"in (recording-2.json), with the state_hash (\w+)")
        send("key 5")
        wait_for(playground, "teleported")
        send("keydown w")
        wait_for(playground, "ladder")
        send("keyup w mousemove_relative 40 0 mousemove_relative 40 0 key space")
        wait_for(playground, "landed")
        send("key F10")
        ended = wait_for(playground, r"in (played.json), with the state_hash (\w+)")
        assert playground.wait() == 0

    assert older.read_text() == "older"
    for name, state_hash in (saved.groups(), ended.groups()):
        assert replay(folder / name, "--stats")[0]["state_hash"] == state_hash
    timeline = json.loads((folder / "played.json").read_text())["characters"][0]["timeline"]
    assert any("jump_velocity" in entry.get("settings", {}) for entry in timeline)
    rows = replay(folder / "played.json")
    assert "jumped" in rows[jump_tick]["events"]
    assert any(row["mode"] == "custom" for row in rows)
    assert any(action["name"] == "look" for row in rows for action in row["actions"])


def a_recording_that_cannot_be_written_goes_into_another_file(folder):
    with own_display() as environment, started([*SMALL, "--record", "no/such/folder.json"], cwd=folder,
                                               env=environment, stderr=subprocess.PIPE) as playground:
        wait_for(playground, "^Playing")
        playground.terminate()
        wait_for(playground, "in recording-1.json")
        assert "no/such/folder.json" in playground.stderr.read() and playground.wait() != 0
    assert replay(folder / "recording-1.json", "--stats")


def a_missing_font_is_named(folder):
    with own_display() as environment:
        assert_refused(["--font", str(folder / "none.ttf")], 2, "none.ttf", environment)


def a_missing_display_is_named(folder):
    assert_refused([], 3, "no display")


def bad_arguments_are_named(folder):
    empty = folder / "empty.json"
    empty.write_text('{"format": 1, "ticks": 0, "characters": []}')
    assert_refused([str(empty)], 2, "none to play")
    assert_refused([str(folder / "none.json")], 2, "none.json")
    assert_refused(["--jump"], 2, "--jump is no option")
    assert_refused(["--record"], 2, "--record needs a value")
    assert_refused(["--size", "640"], 2, "--size")
    assert_refused(["a.obj", "b.obj"], 2, "one level")
    assert_refused(["a.obj", "--scale", "nan"], 2, "--scale")
    assert_refused(["a.obj", "--start", "1,2"], 2, "--start")
    assert_refused(["a.obj", "--space", "unity"], 2, "gltf or unreal")
    assert_refused(["--scale", "2"], 2, "OBJ or glTF")


def main():
    tests = [what_is_played_replays_bit_for_bit, a_recording_that_cannot_be_written_goes_into_another_file,
             a_missing_font_is_named, a_missing_display_is_named, bad_arguments_are_named]
    print(f"1..{len(tests)}")
    for number, test in enumerate(tests, 1):
        try:
            with tempfile.TemporaryDirectory() as folder:
                test(Path(folder))
            print(f"ok {number} - {test.__name__}")
        except Skipped as reason:
            print(f"ok {number} - {test.__name__} # SKIP {reason}")
        except (AssertionError, subprocess.SubprocessError):
            traceback.print_exc()
            print(f"not ok {number} - {test.__name__}")


if __name__ == "__main__":
    main()
