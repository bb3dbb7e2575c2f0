"""A disk that remembers which changes were synced, and so what a power cut may leave.

It promises less than ext4 does. A write lasts once its file is synced, and a new, renamed or deleted name once a folder
that it touches is. Any other change may be lost or kept, in any combination, except that a change to a name brings
along the earlier ones that it builds on.
"""

import copy
import dataclasses
from pathlib import Path
from typing import NamedTuple


class Event(NamedTuple):
    """A line from disk_tap.cpp."""

    kind: str
    path: Path
    details: list[str]


@dataclasses.dataclass(frozen=True, eq=False)
class Node:
    id: int
    is_folder: bool


@dataclasses.dataclass(frozen=True, eq=False)
class Write:
    """With no `data`, it cuts the file at `offset`."""

    file: Node
    offset: int
    data: bytes | None
    needs = ()

    def is_synced_by(self, node):
        return node is self.file


@dataclasses.dataclass(frozen=True, eq=False)
class Naming:
    """Gives each (folder, name) of `entries` its node, or takes it away, in one step."""

    entries: dict
    needs: tuple

    def is_synced_by(self, node):
        # Syncing a new folder keeps its name as well.
        return any(node is folder for folder, _ in self.entries) or (
            node.is_folder and list(self.entries.values()) == [node]
        )


def with_needs(changes):
    found, left = set(), list(changes)
    while left:
        if (change := left.pop()) not in found:
            found.add(change)
            left.extend(change.needs)
    return found


class Disk:
    """A tree is a dict from each path below `root`, parents first, to its inode number and its bytes or None."""

    def __init__(self, root, tree):
        self.root = root
        self.top = Node(0, True)
        self.changes = []
        self.unsynced = []
        self.entries = {}
        self.latest = {}  # The last Naming of each node, and of each (folder, name).
        self.origins = {}
        for path, (number, data) in tree.items():
            node = self.add(path, Node(number, data is None))
            if data:
                self.record(Write(node, 0, data))
        self.unsynced.clear()

    def copy(self):
        twin = copy.copy(self)
        vars(twin).update({name: value.copy() for name, value in vars(self).items() if isinstance(value, list | dict)})
        return twin

    def find(self, path):
        return self.top if path == self.root else self.entries[self.place(path)]

    def place(self, path):
        return self.find(path.parent), path.name

    def record(self, change):
        self.changes.append(change)
        self.unsynced.append(change)
        return change

    def name(self, entries, needs=()):
        touched = [*entries, *filter(None, map(self.entries.get, entries)), *filter(None, entries.values())]
        needs = [*needs, *map(self.latest.get, touched), *(self.origins.get(folder) for folder, _ in entries)]
        change = self.record(Naming(entries, tuple(filter(None, needs))))
        self.latest.update(dict.fromkeys(touched, change))
        self.entries.update(entries)
        return change

    def add(self, path, node):
        self.origins[node] = self.name({self.place(path): node})
        return node

    def apply(self, event):
        kind, path, details = event
        match kind:
            case "create" | "mkdir":
                self.add(path, Node(int(details[0]), kind == "mkdir"))
            case "write":
                self.record(Write(self.find(path), int(details[0]), bytes.fromhex(details[1])))
            case "truncate":
                self.record(Write(self.find(path), int(details[0]), None))
            case "rename" | "exchange":
                other = Path(details[0])
                back = self.find(other) if kind == "exchange" else None
                self.name({self.place(path): back, self.place(other): self.find(path)})
            case "remove":
                node = self.find(path)
                emptying = [self.latest[place] for place in self.entries if place[0] is node]
                self.name({self.place(path): None}, emptying)
            case "sync":
                node = self.find(path)
                synced = with_needs(change for change in self.unsynced if change.is_synced_by(node))
                self.unsynced = [change for change in self.unsynced if change not in synced]

    def tree(self, kept):
        """What is left if, of the unsynced changes, only `kept` reached the disk."""
        lost = set(self.unsynced) - with_needs(kept)
        folders, contents = {}, {}
        for change in self.changes:
            if change in lost:
                continue
            if isinstance(change, Naming):
                for (folder, name), node in change.entries.items():
                    folders.setdefault(folder, {})[name] = node
                continue
            data = contents.setdefault(change.file, bytearray())
            data.extend(bytes(max(0, change.offset - len(data))))
            end = len(data) if change.data is None else change.offset + len(change.data)
            data[change.offset : end] = change.data or b""

        def walk(folder, path):
            for name, node in sorted(folders.get(folder, {}).items()):
                if node:
                    yield path / name, (node.id, None if node.is_folder else bytes(contents.get(node, b"")))
                    yield from walk(node, path / name)

        return dict(walk(self.top, self.root))

    def trees_after_power_cut(self, chance):
        """With nothing unsynced kept, with only the writes, with only the names, and with a random half."""
        yield self.tree([])
        for kind in (Write, Naming):
            yield self.tree(change for change in self.unsynced if isinstance(change, kind))
        yield self.tree(change for change in self.unsynced if chance.random() < 0.5)
