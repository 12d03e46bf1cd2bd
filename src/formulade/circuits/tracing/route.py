"""The way round: the lap from the tap back to it, and the short cuts and other layouts that leave it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from formulade.circuits.tracing.arrays import Array, pairs, runs
from formulade.circuits.tracing.follow import (
    STEP,
    FollowedRoad,
    backwards,
    first_pose,
    fit,
    fit_along,
    follow,
    poses_at,
    spliced,
)
from formulade.circuits.tracing.scan import LANE, Scan

_LEAST_STEPS = 60
_SHORTEST_LANE = 24
_MOST_TRIES = 4


class Branch(NamedTuple):
    """Another way from the lap's step `leaves` to its step `rejoins`, as seen on `scan`."""

    poses: Array
    leaves: int
    rejoins: int
    scan: Scan


def drive_lap(scan: Scan, progress: Callable[[float], None]) -> FollowedRoad:
    """If the way is lost, the rest is sought backwards from the start."""
    first = first_pose(scan)

    def home(poses: Array, step: int) -> Array:
        progress(1 - np.exp(-step / 500))
        offset = (poses["at"] - first["at"]) / first["heading"]
        facing = (poses["heading"] / first["heading"]).real > 0.7
        near = (np.abs(offset.real + STEP) < 0.6 * STEP) & (np.abs(offset.imag) < 1.2 * LANE)
        return np.asarray((step > _LEAST_STEPS) & facing & near)

    out = follow(scan, first, home)
    if out.arrived:
        return FollowedRoad(narrowed(out.poses, at_line=False), True)
    lap = backwards(out.poses)

    def met(poses: Array, step: int) -> Array:
        return np.asarray(
            (step > 8) & (_meeting(poses, lap[:-8]) > 0.9) if len(lap) > 8 else poses["lanes"] < 0
        )

    back = follow(scan, backwards(first), met)
    behind = backwards(back.poses)[:-1]
    if back.arrived:
        return FollowedRoad(spliced(out.poses[: max(_nearest(behind[0], out.poses), 1)], behind), True)
    return FollowedRoad(spliced(behind, out.poses) if len(behind) else out.poses, False)


def _nearest(pose: Array, lap: Array) -> int:
    return int(np.abs(lap["at"] - pose["at"]).argmin())


def _meeting(poses: Array, lap: Array) -> Array:
    """For a pose on the lap, the cosine between their headings. 0 for the others."""
    lap = lap[np.abs(lap["at"] - poses["at"][0]) < 8 * LANE]
    if not len(lap):
        return np.zeros(len(poses))
    apart = np.abs(poses["at"][:, None] - lap["at"])
    return np.asarray(
        (poses["heading"] / lap["heading"][apart.argmin(axis=1)]).real * (apart.min(axis=1) < 0.4 * LANE)
    )


def find_branches(readings: list[Scan], lap: Array) -> list[Branch]:
    """Roads with lanes that leave the lap and come back to it, on any reading of the scan."""
    free = np.ones(readings[0].tone.shape, np.uint8)
    cv2.polylines(free, [pairs(lap["at"]).astype(np.int32)], True, 0)
    off = cv2.distanceTransform(free, cv2.DIST_L2, 3)[::3, ::3] / LANE - np.median(lap["lanes"]) / 2
    rows, columns = np.nonzero((off > 0.9) & (off < 2.6))
    points = 3 * (columns + 1j * rows)
    found: list[Branch] = []
    for scan in readings:
        for seed in _seeds(scan, points, lap, 0.45):
            known = any(np.abs(branch.poses["at"] - seed["at"]).min() < 1.5 * LANE for branch in found)
            if not known and (branch := _branch_from(scan, seed, lap)):
                found.append(branch)
    return sorted(found, key=lambda branch: branch.leaves)


def branch_through(readings: list[Scan], lap: Array, point: complex) -> Branch | None:
    steps = np.arange(-1.5, 1.6, 0.15) * LANE
    points = (point + steps + 1j * steps[:, None]).ravel()
    seeds = [(seed, scan) for scan in readings for seed in _seeds(scan, points, lap, 0.1)]
    seeds.sort(key=lambda seed: -seed[0]["score"][0])
    branches = (_branch_from(scan, seed, lap) for seed, scan in seeds)
    return next((branch for branch in branches if branch and passes(branch.poses, point)), None)


def passes(poses: Array, point: complex) -> bool:
    return bool((np.abs(poses["at"] - point) < (poses["lanes"] / 2 + 0.1) * poses["width"]).any())


def take(scan: Scan, lap: Array, branch: Branch) -> Array:
    if branch.scan is not scan:
        inner = branch.poses[3:-3]
        scan.adopt(branch.scan, inner["at"], float(np.median(inner["lanes"] * inner["width"])))
    return spliced(lap[: branch.leaves], branch.poses, lap[branch.rejoins + 1 :])


def narrowed(lap: Array, *, at_line: bool) -> Array:
    """The lap without any extra lane that is too short to be one, and if asked, without one at the line."""
    lap, usual = lap.copy(), int(np.median(lap["lanes"]))
    for first, last in runs(lap["lanes"] > usual):
        short = last - first < _SHORTEST_LANE and first > 0 and last < len(lap)
        if short or (at_line and min(first, len(lap) - last) < _LEAST_STEPS):
            wide, beside = lap[first:last], lap[first - 1 if first else last]
            shift = beside["left"] + usual / 2 - wide["left"] - wide["lanes"] / 2
            wide["at"] += 1j * wide["heading"] * wide["width"] * shift
            wide["left"], wide["lanes"] = beside["left"], usual
    return lap


def _seeds(scan: Scan, points: Array, lap: Array, least: float) -> Iterator[Array]:
    """The poses among these points that fit best, if at least that share as well as the lap does."""
    points = points[:: len(points) // 12000 + 1, None]
    like = lap[::16][np.abs(points - lap["at"][::16]).argmin(axis=1)]
    paved = scan.road(points, like)[:, 0] > 0.6
    points, like = points[paved], like[paved, None]
    turns = np.exp(1j * np.pi * np.arange(16) / 16)
    lined = np.maximum(*(scan.line(points + 1j * turns * LANE * side, turns) for side in (0.5, 0))) > 0.3
    poses = poses_at(points, turns, float(np.median(lap["width"])), int(np.median(lap["lanes"])), like)
    poses = poses[lined.ravel()]
    poses = poses[np.argsort(-fit(scan, poses))[:600]]
    poses["score"] = fit_along(scan, poses, 2)
    poses = poses[poses["score"] > least * np.median(lap["fit"])]
    for _ in range(_MOST_TRIES):
        if not len(poses):
            return
        seed = poses[[poses["score"].argmax()]]
        yield seed
        poses = poses[np.abs(poses["at"] - seed["at"]) > 4 * LANE]


def _branch_from(scan: Scan, seed: Array, lap: Array) -> Branch | None:
    def met(poses: Array, step: int) -> Array:
        return np.abs(_meeting(poses, lap)) > 0.93

    ends = []
    for pose in backwards(seed), seed:
        ends.append(follow(scan, pose, met, 50, 20, most_steps=400))
        if not ends[-1].arrived:
            return None
    poses = spliced(backwards(ends[0].poses), ends[1].poses[1:])
    for way in poses, backwards(poses):
        leaves, rejoins = _nearest(way[0], lap), _nearest(way[-1], lap)
        onwards = (_meeting(way[:1], lap) > 0) & (_meeting(way[-1:], lap) > 0)
        if onwards[0] and 0 < leaves < rejoins and len(way) > 10:
            return Branch(way, leaves, rejoins, scan)
    return None
