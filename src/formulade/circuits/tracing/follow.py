"""Driving along the picture: a beam search for the ribbon of lanes that fits it best."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from formulade.circuits.tracing.arrays import Array
from formulade.circuits.tracing.scan import LANE, Scan

STEP = LANE / 2
_BEAM = 170
_MOST_STEPS = 1600
_BLIND_STEPS = 45
"""How far to go on with no track in sight, as under a bridge."""
_BENDS = np.array([-0.36, -0.26, -0.17, -0.1, -0.04, 0, 0.04, 0.1, 0.17, 0.26, 0.36])
_LANE_CHANGE = 3.0
_SETTLED = 20
_PATCH = (np.array([[0], [0.5]]) + 1j * np.arange(-2.5, 2.6, 0.5)).ravel() * STEP
_SLOTS = np.arange(5)

POSE = np.dtype(
    [
        ("at", complex),
        ("heading", complex),
        ("width", float),  # of one lane
        ("lanes", int),
        ("left", int),  # lanes lost on the left so far, less those gained
        ("tone", float),  # of the tarmac here
        ("tint", complex),
        ("bend", float),
        ("fit", float),
        ("form", float),  # the fit of late
        ("score", float),
        ("parent", int),
    ],
    align=True,
)


class FollowedRoad(NamedTuple):
    poses: Array
    arrived: bool


def fit(scan: Scan, poses: Array) -> Array:
    """About 1 where a pose lies square on the track, and below 0 off it."""
    lanes, heading = poses["lanes"][:, None], poses["heading"][:, None]
    right = 1j * heading * poses["width"][:, None]
    edges = poses["at"][:, None] + right * (_SLOTS - lanes / 2)
    lines = scan.line(edges, heading)
    halves = [scan.road(edges[:, :4] + share * right, poses) for share in (0.22, 0.78)]
    road = (halves[0] + halves[1] + 2 * np.minimum(*halves)) / 4
    lines[:, 1:4] *= 0.4 + 0.6 * np.minimum(road[:, 1:], road[:, :-1])
    verges = poses["at"][:, None] + right * (lanes / 2 + 0.22) * np.array([-1, 1])
    count = poses["lanes"]
    walled = 1 - np.min([scan.road(edges[:, 1:4] + side * right, poses) for side in (-0.13, 0, 0.13)], axis=0)
    inner = ((lines[:, 1:4] - 0.6 * walled) * (_SLOTS[1:4] < lanes)).sum(axis=1)
    outer = lines[:, 0] + lines[np.arange(len(poses)), count]
    paved = (road * (_SLOTS[:4] < lanes)).sum(axis=1)
    bounded = 2 - scan.road(verges, poses).sum(axis=1)
    return np.asarray(
        0.5 * (inner - 0.4 * (count - 1))
        + 0.12 * outer
        + 0.5 * (paved - 0.85 * count)
        + 0.15 * (bounded - 1)
        - 0.17 * (count == 4)
    )


def poses_at(points: Array, headings: Array, widths: Array | float, lanes: Array | int, like: Array) -> Array:
    """One flat row of poses, which take the tarmac's colour from the poses `like`."""
    fields = np.broadcast_arrays(points, headings, widths, lanes, like["tone"], like["tint"])
    poses = np.zeros(fields[0].size, POSE)
    for name, values in zip(("at", "heading", "width", "lanes", "tone", "tint"), fields, strict=True):
        poses[name] = values.ravel()
    return poses


def fit_along(scan: Scan, poses: Array, reach: int) -> Array:
    """The mean fit on a straight line of this many steps each way."""
    total = np.zeros(len(poses))
    for steps in range(-reach, reach + 1):
        moved = poses.copy()
        moved["at"] += steps * STEP * poses["heading"]
        total += fit(scan, moved)
    return total / (2 * reach + 1)


def first_pose(scan: Scan) -> Array:
    """The ribbon that fits best through one of the sampled cells."""
    shapes = [(lanes, lane - (lanes - 1) / 2) for lanes in (2, 3, 4) for lane in range(lanes)]
    counts, offsets = np.array(shapes).T
    widths = LANE * np.geomspace(0.8, 1.25, 13)[:, None]
    centres, headings = scan.centres[:8, None, None], scan.headings[:8, None, None]
    like = np.zeros(1, POSE)
    like["tone"] = scan.tarmac
    poses = poses_at(centres - 1j * headings * widths * offsets, headings, widths, counts, like)
    best = poses[np.argsort(-fit_along(scan, poses, 3))[:12]]
    drive = follow(scan, best, lambda poses, step: np.full(len(poses), step >= 12), 60)
    return drive.poses[len(drive.poses) // 2 :][:1].copy()


def follow(
    scan: Scan,
    poses: Array,
    arrived: Callable[[Array, int], Array],
    beam: int = _BEAM,
    blind_steps: int = _BLIND_STEPS,
    judge: Callable[[Scan, Array], Array] = fit,
    most_steps: int = _MOST_STEPS,
    eager: bool = True,
) -> FollowedRoad:
    """Go on from these poses until one of the best has arrived, or the track is lost."""
    history = [poses]
    usual = poses["width"][0]
    peak, peak_step, seen_step = -np.inf, 0, 0
    arrivals = []
    driven = np.zeros([int(side / STEP) + 1 for side in scan.tone.shape], complex)
    for step in range(1, most_steps):
        poses = _children(history[-1], step, usual)
        # Two lanes have fewer lines to show for themselves.
        poses["fit"] = judge(scan, poses) + 0.25 * (history[0]["lanes"][0] == 2)
        # A road may cross itself, but no stretch is driven twice.
        before = driven[_squares(poses["at"], driven.shape)]
        poses["fit"][np.abs((before.conj() * poses["heading"]).real) > 0.75] = -2
        # With little to see, as under a bridge, the road most likely runs straight on.
        blind = np.clip(0.3 - poses["fit"], 0, 0.5)
        narrow = poses["lanes"] < min(history[0]["lanes"][0], 3)
        poses["score"] += (
            np.maximum(poses["fit"], 0.7 * poses["fit"]) - 4 * blind * poses["bend"] ** 2 - 0.12 * narrow
        )
        poses["form"] += 0.15 * (poses["fit"] - poses["form"])
        poses = _survivors(poses, beam)
        _adapt(scan, poses)
        history.append(poses)
        if step > 2 * _SETTLED and step % 8 == 0:
            settled = _lineage(history[-_SETTLED - 8 :], 0)[:8, None]
            driven[_squares(settled["at"] + settled["heading"] * _PATCH, driven.shape)] = settled["heading"]
        home = np.flatnonzero(arrived(poses, step) & (poses["score"] > poses["score"][0] - 4))
        if len(home):
            arrivals.append((poses["score"][home[0]], step, home[0]))
            if eager:
                break
        if poses["score"][0] > peak:
            peak, peak_step = poses["score"][0], step
        if step == peak_step or poses["form"][0] > 0.3:
            seen_step = step
        if step - seen_step > blind_steps:
            break
    if arrivals and (eager or max(arrivals)[0] > peak - 5):
        _, step, index = max(arrivals)
        return FollowedRoad(_lineage(history[: step + 1], index), True)
    return FollowedRoad(_lineage(history[: peak_step + 1], 0), False)


def _squares(points: Array, shape: tuple[int, ...]) -> tuple[Array, Array]:
    rows, columns = (points.imag / STEP).astype(int), (points.real / STEP).astype(int)
    return rows.clip(0, shape[0] - 1), columns.clip(0, shape[1] - 1)


def _adapt(scan: Scan, poses: Array) -> None:
    """Let the tarmac's colour drift with the light, while the track is in sight."""
    across = np.array([-0.4, 0.2, 0.5]) * (poses["lanes"][:, None] - 1)
    pixels = scan.pixels(poses["at"][:, None] + 1j * (poses["heading"] * poses["width"])[:, None] * across)
    rate = np.clip(poses["fit"] + 0.1, 0, 0.3)
    poses["tone"] += rate * np.clip(np.sort(scan.tone.take(pixels))[:, 1] - poses["tone"], -0.12, 0.12)
    change = scan.tint.take(pixels) - poses["tint"][:, None]
    change = change[np.arange(len(poses)), np.abs(change).argsort()[:, 1]]
    poses["tint"] += rate * change / np.maximum(np.abs(change) / 0.02, 1)


def _children(parents: Array, step: int, usual: float) -> Array:
    """Every bend, and by turns a slip sideways, a change of width, or a lane more or less."""
    extra = np.zeros((5, 4))  # slip in lanes, stretch, lanes gained on the left and on the right
    if step % 3 == 0:
        extra[1:, 2:] = (1, 0), (-1, 0), (0, 1), (0, -1)
    else:
        extra[1:, :2] = (0.08, 0), (-0.08, 0), (0, 0.035), (0, -0.035)
    bends = np.concatenate(
        [np.broadcast_to(_BENDS, (len(parents), len(_BENDS))), np.repeat(parents["bend"][:, None], 4, 1)], 1
    ).ravel()
    slip, stretch, left, right = np.tile(extra[[0] * len(_BENDS) + [1, 2, 3, 4]], (len(parents), 1)).T
    index = np.repeat(np.arange(len(parents)), len(_BENDS) + 4)
    poses = parents.take(index)
    poses["parent"] = index
    half = np.exp(0.5j * bends)
    poses["at"] += poses["heading"] * half * (STEP + 1j * poses["width"] * (slip + (right - left) / 2))
    poses["heading"] *= half * half
    poses["width"] *= 1 + stretch
    poses["lanes"] += (left + right).astype(int)
    poses["left"] -= left.astype(int)
    poses["score"] -= (
        3 * (bends - poses["bend"]) ** 2
        + 0.8 * bends**2
        + np.abs(slip)
        + 2 * np.abs(stretch)
        + 1.5 * np.log(poses["width"] / usual) ** 2
        + _LANE_CHANGE * np.abs(left + right)
    )
    poses["bend"] = bends
    fewest, most = (1, 1) if parents["lanes"][0] == 1 else (2, 4)
    return poses.compress((poses["lanes"] >= fewest) & (poses["lanes"] <= most))


def _survivors(poses: Array, beam: int) -> Array:
    """The best, but few from any one place, so that a way which starts badly still gets its chance."""
    order = np.argsort(-poses["score"])
    where, lanes = poses["at"][order], poses["lanes"][order]
    angle = np.angle(poses["heading"][order])
    unique = np.sort(
        np.unique(
            _bins(where / 2, angle / 0.09, lanes + 5 * np.rint(poses["width"][order] * 1.5)),
            return_index=True,
        )[1]
    )
    coarse = _bins(where[unique] / LANE, angle[unique] / 0.8, lanes[unique])
    by_place = np.argsort(coarse, kind="stable")
    rank = np.empty(len(unique))
    rank[by_place] = np.arange(len(unique)) - np.searchsorted(coarse[by_place], coarse[by_place])
    worth = poses["score"][order[unique]] - 0.8 * rank
    return poses.take(order[unique[np.sort(np.argsort(-worth)[:beam])]])


def _bins(where: Array, angle: Array, shape: Array) -> Array:
    return np.asarray(
        ((np.rint(where.real) * 8192 + np.rint(where.imag)) * 128 + np.rint(angle)) * 512 + shape
    )


def _lineage(history: list[Array], index: int) -> Array:
    line = np.empty(len(history), POSE)
    for step in reversed(range(len(history))):
        line[step] = history[step][index]
        index = line[step]["parent"]
    return line


def backwards(poses: Array) -> Array:
    turned = poses[::-1].copy()
    turned["heading"] *= -1
    turned["bend"] *= -1
    turned["left"] = -(turned["left"] + turned["lanes"])
    return turned


def slots_apart(last: Array, first: Array) -> int:
    """What to add to `first`'s slots for its lanes to carry on from those of `last`."""
    aside = ((last["at"] - first["at"]) / first["heading"]).imag / first["width"]
    return int(last["left"] - first["left"] + round((last["lanes"] - first["lanes"]) / 2 - aside))


def spliced(*parts: Array) -> Array:
    whole = parts[0]
    for part in filter(len, parts[1:]):
        part = part.copy()
        part["left"] += slots_apart(whole[-1], part[0])
        whole = np.concatenate([whole, part])
    return whole
