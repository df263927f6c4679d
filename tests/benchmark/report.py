"""The figures, as Markdown."""

from statistics import median

from data.store.syntax import LARGEST
from tests.benchmark.scenes import CLICK, GO, PAGE
from tests.benchmark.trials import FIGHTS, ORCS

FRAME = 1000 / 60
MEASURES = {
    "on disk": "Attack: click to repainted and on disk",
    "repainted": "Attack: click to repainted",
    "launch": "Launch to a usable window",
    "memory": "Peak memory",
}


def _figure(value: float, unit: str = "ms") -> str:
    return f"{value:,.{0 if value >= 100 else 1}f} {unit}"


def _table(heads: str, rows: list[tuple[str, ...]]) -> str:
    lines = [heads.split("|"), ["---"] * (heads.count("|") + 1), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def targets(figures: dict[str, dict], tours: dict) -> tuple[str, bool]:
    """With whether every one was reached."""
    five, rows = figures["five"], []

    def row(name, of, key, against, other, limit):
        unit = {"memory": "MB", "kept": "kB"}.get(key, "ms")
        ours, theirs = median(of[key]), median(other)
        ratio = ours / theirs
        said, must = f"{ratio:.2f} times", f"{limit:g} times at most"
        if limit < 0.5:
            said, must = f"{1 / ratio:.1f} times faster", f"{1 / limit:g} times faster"
        verdict = "pass" if ratio <= limit else "**miss**"
        rows.append(
            (name, _figure(ours, unit), f"{against}: {_figure(theirs, unit)}", said, must, verdict)
        )

    new, empty = figures["new"], figures["empty"]
    for key, *comparison in (
        ("on disk", "stock TinyDB insert", five["stock"], 0.1),
        ("repainted", "new campaign", new["repainted"], 1.5),
        ("launch", "empty window", empty["launch"], 3),
        ("memory", "empty window", empty["memory"], 3),
    ):
        row(MEASURES[key], five, key, *comparison)
    few, many = figures["40 in a fight"], figures["400 in a fight"]
    row(f"400 in a fight. {MEASURES['repainted']}", many, "repainted", "40", few["repainted"], 2)
    if both := figures["release"]:
        row(MEASURES["repainted"], both, "now", "release 0.1.0", both["then"], 0.6)
    for key, name in ("action", "An action, until on disk"), ("kept", "Memory that it keeps"):
        row(
            f"20,000 entries in one session. {name}",
            figures[1],
            key,
            "in 100",
            figures[100][key],
            2,
        )
    if len(tours) > 1:
        small, large = (tour.times["A dungeon", GO] for tour in tours.values())
        row("1,000 rooms on a level. Go to a room", {GO: large}, GO, "10", small, 2)
    for size, tour in tours.items():
        for limit, kind in (CLICK, "click"), (PAGE, "page"):
            unannounced = (s for s in tour.limits if tour.limits[s] == limit and not _told(tour, s))
            step = max(unannounced, key=lambda step: median(tour.times[step]))
            name = f"{size}. The slowest {kind} that shows no progress ({step[1]})"
            row(name, tour.times, step, "an attack", tour.times["shown"], limit)

    def gain(name, ours, against, theirs, least):
        ours, theirs = median(ours), median(theirs)
        shown = _figure(ours, "a second"), f"{against}: {_figure(theirs, 'a second')}"
        verdict = "pass" if ours / theirs >= least else "**miss**"
        rows.append((name, *shown, f"{ours / theirs:.2f} times", f"{least:g} times", verdict))

    if rates := figures["rates"]:
        gain("Trials on one core", rates["now"], "release 0.1.0", rates["then"], 4)
    one, two = ([1e6 / ms for ms in figures[ORCS][key]] for key in ("whole, one core", "whole"))
    gain("Trials on two cores, through the window", two, "on one", one, 1.6)
    both = figures["meanwhile"]
    row(
        f"While trials run. {MEASURES['repainted']}",
        {"ms": both["busy"]},
        "ms",
        "idle",
        both["idle"],
        1.25,
    )
    for key, name in MEASURES.items() if "fifty" in figures else ():
        row(f"Ten times the size. {name}", figures["fifty"], key, "five years", five[key], 15)
    heads = "Measure|Ours|Against|Ratio|Must reach|Result"
    return _table(heads, rows), all(row[-1] == "pass" for row in rows)


def details(figures: dict[str, dict]) -> str:
    names = {"new": "New campaign", "five": "Five years", "fifty": "Ten times that"}
    columns = [figures[name] for name in names if name in figures]

    def row(name, cell):
        return (name, *map(cell, columns))

    def frames(key):
        return lambda c: f"{_figure(median(c[key]))} ({median(c[key]) / FRAME:.1f} frames)"

    def first_visit(column):
        tab = max(tabs, key=lambda tab: column["first visit", tab])
        return f"{_figure(column['first visit', tab][0])} ({tab})"

    def saving(column):
        ours, bare = median(column["save"]), median(column["bare"])
        return f"{_figure(ours)} against {_figure(bare)} ({ours / bare:.1f} times)"

    def size(column):
        share = column["size"] / LARGEST
        near = f", {share:.0%} of the 200 MB limit" if share > 0.4 else ""
        return _figure(column["size"] / 2**20, "MB") + near

    tabs = [key[1] for key in columns[0] if key[0] == "first visit"]
    rows = [
        row("File", size),
        row("Attack: click to repainted", frames("repainted")),
        row("Slowest first visit to a tab", first_visit),
        row("Save, against a bare write, fsync and rename", saving),
        row("Backup", lambda column: _figure(median(column["backup"]))),
    ]
    heads = ["A frame is 16.7 ms", *(title for name, title in names.items() if name in figures)]
    return _table("|".join(heads), rows)


def _told(tour, step) -> bool:
    """Whether it showed its progress in most runs."""
    return 2 * len(tour.progress[step]) > len(tour.times[step])


def steps(tours: dict) -> str:
    """What is over its limit, and shows no progress, is in bold."""

    def cell(tour, step):
        took = median(tour.times[step])
        said = f"{took:,.0f} ms ({took / tour.attack_takes:.1f})"
        if _told(tour, step):
            return f"{said}, progress from {median(tour.progress[step]):,.0f} ms"
        return f"**{said}**" if took > tour.limits[step] * tour.attack_takes else said

    first = next(iter(tours.values()))
    rows = [("An attack", "1", *(f"{t.attack_takes:.1f} ms" for t in tours.values()))]
    for title in dict.fromkeys(title for title, _ in first.limits):
        rows.append((f"*{title}*", "", *[""] * len(tours)))
        rows += [
            (step[1], str(limit), *(cell(tour, step) for tour in tours.values()))
            for step, limit in first.limits.items()
            if step[0] == title
        ]
    return _table("|".join(["Step", "Most attacks", *tours]), rows)


def imports(rows: list[tuple[str, ...]]) -> str:
    return _table("Entries|Paste to preview|Choose the next|Take them in, until on disk", rows)


def trials(figures: dict[str, dict]) -> str:
    rows = [
        (name, *(_figure(median(figures[name][step])) for step in ("open", "first", "whole")))
        for name in FIGHTS
    ]
    table = _table("1,000 trials on two cores|Open the page|First figures|All of them", rows)
    if rates := figures["rates"]:
        rate = _figure(median(rates["controller"]), "times a second")
        table += f"\n\nThrough today's controller, journal and all, the first plays {rate}."
    return table
