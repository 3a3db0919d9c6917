"""The example listen server, three bots and a spectator, behind relays that delay and drop, end in agreement."""
import heapq
import math
import random
import re
import select
import socket
import subprocess
import sys
import time
import unittest
from contextlib import ExitStack

SERVER, CLIENT = sys.argv[1:3]
LOOPBACK = "127.0.0.1"
LATENCY, JITTER, LOSS = 0.1, 0.02, 0.1
SECONDS = 8
DEADLINE = 60


class Relay:
    """Stands between one client and the server, on loopback."""

    def __init__(self, stack, server_port, seed):
        self.socket = stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        self.socket.bind((LOOPBACK, 0))
        self.port = self.socket.getsockname()[1]
        self.server, self.client = (LOOPBACK, server_port), None
        self.random = random.Random(seed)
        self.in_flight = []
        self.dropped = 0

    def fileno(self):
        return self.socket.fileno()

    def take(self):
        data, sender = self.socket.recvfrom(65536)
        if sender != self.server:
            self.client = sender
        if self.random.random() < LOSS:
            self.dropped += 1
            return
        due = time.monotonic() + LATENCY + self.random.uniform(-JITTER, JITTER)
        heapq.heappush(self.in_flight, (due, data, self.client if sender == self.server else self.server))

    def pass_on(self):
        while self.in_flight and self.in_flight[0][0] <= time.monotonic():
            self.socket.sendto(*heapq.heappop(self.in_flight)[1:])


def start(stack, *command):
    process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(process.kill)
    return process


def relay_until_done(relays, processes):
    end = time.monotonic() + DEADLINE
    while time.monotonic() < end and any(process.poll() is None for process in processes):
        for relay in select.select(relays, [], [], 0.003)[0]:
            relay.take()
        for relay in relays:
            relay.pass_on()


def positions(output):
    return {int(name): tuple(map(float, place.split()))
            for name, place in re.findall(r"^character (\d+) at (.*)$", output, re.MULTILINE)}


class Round(unittest.TestCase):
    def play(self):
        with ExitStack() as stack:
            server = start(stack, SERVER, "--port", "0", "--seconds", str(SECONDS), "--listen")
            address, port = server.stdout.readline().split()[-1].split(":")
            self.assertEqual(address, LOOPBACK)
            relays = [Relay(stack, int(port), seed) for seed in range(4)]
            kinds = [[], [], ["--spectate"], ["--seconds", "4"]]
            processes = [server, *(start(stack, CLIENT, "--port", str(relay.port), *kind)
                                   for relay, kind in zip(relays, kinds))]
            relay_until_done(relays, processes)
            self.assertEqual([process.poll() for process in processes], [0] * 5)
            self.assertTrue(all(relay.dropped > 10 for relay in relays))
            return [process.stdout.read() for process in processes]

    def test_everyone_ends_in_agreement(self):
        server, *players, spectator, leaver = self.play()
        print(server, *players, spectator, leaver, sep="")
        truth = positions(server)
        self.assertEqual(len(truth), 3)
        self.assertNotIn(int(re.search(r"as (\d+)", leaver)[1]), truth)
        hits, shots = map(int, re.search(r"(\d+) of (\d+) shots", server).groups())
        self.assertGreater(shots, 10)
        self.assertGreater(hits, 0.7 * shots)
        for output in (*players, spectator):
            seen = positions(output)
            self.assertEqual(sorted(seen), sorted(truth))
            self.assertLess(max(math.dist(seen[name], truth[name]) for name in truth), 0.1)
        for output in players:
            ticks, own, corrections, round_trip = map(int, re.findall(r"\d+", output.splitlines()[0]))
            self.assertEqual(positions(output)[own], truth[own])
            self.assertGreater(math.dist(truth[own], (-800, 100 * own - 800, 0)), 300)
            self.assertLess(corrections, ticks / 5, output)
            self.assertGreater(round_trip, 2000 * (LATENCY - JITTER))

    def test_bad_options_are_refused_by_name(self):
        for program, *options in ((SERVER, "--port", "70000"), (SERVER, "--seconds"), (CLIENT, "--listen"),
                                  (CLIENT, "--address", "nowhere"), (SERVER, "--port", "-1")):
            done = subprocess.run([program, *options], capture_output=True, text=True, timeout=DEADLINE)
            self.assertEqual(done.returncode, 2)
            self.assertTrue(done.stderr.startswith(options[0]), done.stderr)

    def test_a_taken_port_is_reported(self):
        with ExitStack() as stack:
            port = str(Relay(stack, 0, 0).port)
            done = subprocess.run([SERVER, "--port", port], capture_output=True, text=True, timeout=DEADLINE)
        self.assertEqual(done.returncode, 1)
        self.assertIn(port, done.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
