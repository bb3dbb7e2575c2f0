"""Cuts the power after each step of each kind of write, and again after each step of the recovery."""

import itertools
import sys

from tests.faults.disk import Disk
from tests.faults.scale import IS_FULL, chance_for, scale
from tests.faults.writes import STATEMENTS, WritesTest, contents_of, read_tree


def steps(disk, events):
    """Applies `events`, and pauses after each. A run of writes to one file is one step, which a cut may tear."""
    for event, following in itertools.zip_longest(events, events[1:]):
        disk.apply(event)
        if not following or event.kind != "write" or following[:2] != event[:2]:
            yield f"{event.kind} {event.path.relative_to(disk.root)}", not following


class PowerCutsTest(WritesTest):
    def setUp(self):
        super().setUp()
        self.checked = 0

    def record(self, statement):
        self.lay_out(self.start)
        process, events = self.run_tapped(statement.sql)
        self.assertEqual(process.returncode, 0, process.stderr)
        disk = Disk(self.root, self.start)
        for event in events:
            disk.apply(event)
        differences = contents_of(disk.tree(disk.unsynced)).items() ^ contents_of(read_tree(self.root)).items()
        self.assertEqual({path for path, _ in differences}, set(), "disk_tap.cpp has missed a change")
        return events

    def crash_everywhere(self, name, events, share):
        statement, chance, outcomes = STATEMENTS[name], chance_for(name), {}

        def check(disk, must_be_done, story):
            """`disk` is as a crash has left it."""
            tree = disk.tree(disk.unsynced)
            key = hash(tuple(contents_of(tree).items())), bool(disk.unsynced) and len(story) == 1
            if key not in outcomes:
                self.lay_out(tree)
                self.checked += 1
                try:
                    outcomes[key], recovery = self.recover(statement)
                    if statement.undo and outcomes[key] == "after":
                        self.assertEqual(self.recover(statement, first=statement.undo)[0], "before")
                except AssertionError as error:
                    error.add_note(f"{name}: {', and in recovery '.join(story)}")
                    raise
                if len(story) == 1:
                    crash(disk.copy(), self.completion_in(recovery), story)
            if must_be_done:
                self.assertEqual(outcomes[key], "after", f"{name} was lost: {story}")

        def crash(disk, events, story):
            for step, is_last in steps(disk, events):
                if chance.random() < share:
                    check(disk, is_last, [*story, f"killed after {step}"])
                for number, tree in enumerate(disk.trees_after_power_cut(chance)):
                    if chance.random() < share or (is_last and not story and number < 2):
                        check(Disk(self.root, tree), is_last, [*story, f"power cut {number} after {step}"])

        crash(Disk(self.root, self.start), events, [])

    def completion_in(self, recovery):
        """The changes before the next write began, if they completed a commit, which ends in the catalog."""
        staging = self.skep_home / "staging"
        events = list(
            itertools.takewhile(lambda event: (event.kind, event.path.parent) != ("mkdir", staging), recovery)
        )
        return events if any(event.kind == "write" and event.path.name.endswith("-wal") for event in events) else []

    def test_each_statement_is_whole_or_absent_and_lasts_once_it_has_returned(self):
        for name, statement in STATEMENTS.items():
            with self.subTest(name):
                self.crash_everywhere(name, self.record(statement), scale(quick=0.025, full=1))
        if IS_FULL:
            print(f"{self.checked} different disks after crashes in {len(STATEMENTS)} statements", file=sys.stderr)

    def test_it_notices_a_missing_sync(self):
        for name, synced in [
            ("multi_insert", "staging/*/000000_0"),
            ("multi_insert", "staging/*"),
            ("multi_insert", "catalog.db-wal"),
            ("multi_insert", "warehouse/spare"),
            ("overwrite", "trash/*/user/hive/warehouse"),
        ]:
            events = self.record(STATEMENTS[name])
            without = [event for event in events if not (event.kind == "sync" and event.path.match(synced))]
            with self.subTest(synced), self.assertRaises(AssertionError):
                self.crash_everywhere(name, without, scale(quick=0, full=1))
