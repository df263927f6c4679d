"""The figures, as Markdown."""

from statistics import median

from data.store.syntax import LARGEST
from tests.benchmark.dungeon import GO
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


def targets(figures: dict[str, dict]) -> tuple[str, bool]:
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
    row(
        "1,000 rooms on a level. Go to a room",
        figures["1,000 rooms"],
        GO,
        "10",
        figures["10 rooms"][GO],
        2,
    )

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

    tabs = [key[1] for key in columns[0] if key[0] == "switch"]
    rows = [
        row("File", size),
        row("Attack: click to repainted", frames("repainted")),
        *(row(f"Switch to {tab}", frames(("switch", tab))) for tab in tabs),
        row("Slowest first visit to a tab", first_visit),
        row("Save, against a bare write, fsync and rename", saving),
        row("Backup", lambda column: _figure(median(column["backup"]))),
    ]
    heads = ["A frame is 16.7 ms", *(title for name, title in names.items() if name in figures)]
    return _table("|".join(heads), rows)


def crowds(figures: dict[str, dict]) -> str:
    names = "40 in a fight", "400 in a fight"
    clicks = [key for key in figures[names[0]] if key[0] == "click"]
    rows = [(key[1], *(_figure(median(figures[name][key])) for name in names)) for key in clicks]
    return _table("|".join(["Click to repainted", *names]), rows)


def imports(rows: list[tuple[str, ...]]) -> str:
    return _table("Entries|Paste to preview|Choose the next|Take them in, until on disk", rows)


def dungeon(figures: dict[str, dict]) -> str:
    small, large = figures["10 rooms"], figures["1,000 rooms"]
    rows = [(step, _figure(median(small[step])), _figure(median(large[step]))) for step in small]
    return _table("The key|10 rooms|1,000 rooms", rows)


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


def rulebook(rows: list[tuple[str, ...]]) -> str:
    return _table("The rulebook|32 own entries, a new campaign|960, and five years", rows)


def years(rows: list[tuple[str, ...]]) -> str:
    return _table("The road and the chronicle|3 legs, a new campaign|30 legs, and five years", rows)
