"""What the chronicle needs, read out of a journal of format 1, whose wording is fixed."""

import re
from typing import Any

from data.store.database import Tables
from rules import words

Plain = dict[str, Any]

_TALES = {
    "story": r"The party sets out|[\d,]+ days? (in .*|on the road)|The party is now in .*|Found: .*"
    r"|.* is drained to level \d+\.|.* is raised from the dead\.",
    "spoils": r"[\d,]+ XP and .* to divide\.|.* gains [\d,]+ XP.*|.* reaches level \d+, .*",
    "town": r".* carouses away .*|.* sleeps rough: .*|.* has a mishap\.|.* leaves .*'s service\.",
}
_TALE = re.compile("|".join(f"(?P<{tale}>{wording})" for tale, wording in _TALES.items()))
_LEADS_TO_A_ROW = re.compile(r".* (sleeps rough: .*|has a mishap\.)")
_GAIN = re.compile(r".* (?:gains|carouses away .* for) ([\d,]+) XP.*")
_SET = re.compile(r".*'s XP: ([\d,]+) to [\d,]+\.")
_LEVEL = re.compile(r".* reaches level (\d+), .*")
_OVERCOME = re.compile(r"(\d+) × [\d,]+ ([^+]+?)(?: \+ |$)")
_IN_PLAY = ("combat", "wound", "exploring", "magic", "adventure")


def mark(tables: Tables) -> None:
    """Changes plain values in place, and only by adding to them."""
    sessions = sorted(tables.get("sessions", {}).values(), key=lambda session: session["id"])
    people = {each["id"]: each for each in tables.get("characters", {}).values()}
    for session in sessions:
        if entries := session.get("entries"):
            session["began"] = entries[0]["time"]
            _mark_the_story(entries)
    _count_back(sessions, people)


def _mark_the_story(entries: list[Plain]) -> None:
    fight, last = 0, entries[0]
    for index, entry in enumerate(entries):
        text = entry["text"][:300]
        if entry["kind"] == "combat":
            if last["text"] == "The fight ends" and text.endswith("banked for the adventure."):
                _sum_up(entries[fight:index], entry.get("detail", ""))
                fight = index
        elif entry.get("audience", "public") == "public":
            if found := _TALE.fullmatch(text):
                entry["tale"] = found.lastgroup
            elif (
                last.get("tale")
                and _LEADS_TO_A_ROW.fullmatch(last["text"][:300])
                and "detail" in entry
            ):
                entry["tale"] = "town"
        last = entry


def _sum_up(fight: list[Plain], overcome: str) -> None:
    """In its closing heading, with only the monsters that the players heard of."""
    heard = " ".join(e["text"] for e in fight if e.get("audience", "public") == "public").lower()
    beaten = [
        words.counted(int(n), kind) for n, kind in _OVERCOME.findall(overcome) if kind in heard
    ]
    fight[-1].update(
        tale="story",
        told=f"A fight, in which the party overcomes {words.listed(beaten) or 'nobody'}",
    )


def _count_back(sessions: list[Plain], people: dict[int, Plain]) -> None:
    """Each one's level and XP at the end of each session, from how they stand now."""
    xp = {id: each.get("xp", 0) for id, each in people.items()}
    level = {id: each.get("level", 1) for id, each in people.items()}
    for session in reversed(sessions):
        entries = [e for e in session.get("entries", ()) if "who" in e]
        came = {id for e in entries if e["kind"] in _IN_PLAY for id in e["who"]} & people.keys()
        for id in came if session is not sessions[-1] else ():
            people[id].setdefault("attended", []).insert(0, [session["id"], level[id], xp[id]])
        for entry in reversed(entries):
            for id in people.keys() & entry["who"]:
                fate = people[id].get("fate")
                if (
                    fate
                    and fate["time"] == entry["time"]
                    and entry["kind"] in (*_IN_PLAY, "character", "hiring")
                ):
                    fate.setdefault("session", session["id"])
            if entry["kind"] == "combat" or (id := entry["who"][0]) not in people:
                continue
            if gain := _GAIN.fullmatch(text := entry["text"][:300]):
                xp[id] = max(0, xp[id] - int(gain[1].replace(",", "")))
            elif before := _SET.fullmatch(text):
                xp[id] = int(before[1].replace(",", ""))
            elif reached := _LEVEL.fullmatch(text):
                level[id] = max(0, int(reached[1]) - 1)
