"""The traps in a room's text, with whatever of their effects the app can run."""

import re
from collections.abc import Iterator, Sequence

from data.importers.keys.keyed_room import Find
from data.importers.keys.passages import DICE, Passage
from rules import words
from rules.dice import as_dice
from rules.library import effect_phrases
from rules.model.dungeon import Contents, Trap
from rules.model.power import Effect, within

_DEVICE = re.compile(
    r"(?i)\b(?:(?:poison(?:ed|ous)?|spiked|covered|hidden|concealed|falling|swinging|scything"
    r"|sleep(?:ing)?|loose) )?(?:pit(?: trap)?|needle|darts?|gas|trip ?wire|pressure plate|deadfall"
    r"|scythe|blade trap|(?<=ing )(?:blade|block)|\w+(?<!the)(?<!\ba) trap(?! ?door)|trap"
    r"(?:ped)?(?! ?door| under| in))\b"
)
_STRIKES = re.compile(r"(?i)(?:strikes|attacks|hits) as an? (\d{1,2}) ?(?:HD|hit di[ec]+)")
_HARM = re.compile(
    rf"(?i)(?:\b(?:for|does|deals?|doing|dealing|takes?|causing|causes) |[(:] ?)({DICE}"
    rf"|\d-\d{{1,2}})"
    r"(?= ?(?:points?|hp|hits|[,;)]|\Z))"
)
_DAMAGE = re.compile(rf"(?i)(?:{DICE}|\d-\d{{1,2}}) damage\b")
_DEEP = re.compile(r"(?i)(\d{1,3}) ?(?:'|-?ft\.?|-?f[eo]{2}t)(?:[ -]deep| (?:\w+ )?pit)")
_MANY = re.compile(rf"(?i)({DICE}|\d-\d{{1,2}}) (?:darts|arrows|bolts|spikes|spears)\b.*\beach\b")
_DOES = re.compile(rf"(?i)\bsav(?:e|ing)\b|damage|\bdmg\b|{DICE}")
_SAVE_OR = re.compile(r"(?i)(\bsave [^,;]{3,40}?) or ([^,;()]{3,80})")
_UNDERSTOOD = re.compile(
    rf"(?i)\b(?:{DICE}|\d+|saves?|vs|against|or|die|damage|(?:to )?avoids?|negates|for|half"
    r"|poison|paralysis"
    r"|spells|breath|wands|death|points|of)\b"
)
_NONE = re.compile(
    r"(?i)\b(?:no|not|nor|\w+n't|dis(?:arm|able)\w*|sprung|harmless|un)[ -]?(?:[\w']+ ){0,2}trap"
    r"|^none\b"
)


def _effects(said: str) -> tuple[Effect, ...]:
    """Whatever leads up to a trap's harm is a condition, so the phrase is read by itself."""
    said = re.sub(r"(?i)\d+ ?(?:hp )?(?:damage )?to (?:cut|break|destroy|smash)", "", said)
    said = re.sub(rf"(?i)({DICE})(?=, (?:a )?save)", r"\1 damage", said)
    said = _HARM.sub(lambda harm: f" {harm[1]} damage ", said)
    said = re.sub(
        r"(?i)damage +(?:points?|hp|hits)(?: of damage)?|points of damage", "damage", said
    )
    said = re.sub(
        r"(?i)(?<=[ ,;(])avoids\b",
        "negates",
        re.sub(r"(?i) if it hits|\(\d+d\d+x\d+ minutes\)", "", said),
    )
    saving = re.search(r"(?i)\bsav(?:e|ing)\b", said)
    starts = [
        0,
        *(each.end() for each in re.finditer(r"(?i)[:,;(] ?|\b(?:must|will|takes?) ", said)),
    ]
    starts += [each.start() for each in re.finditer(rf"(?i)\bsav(?:e|ing)\b|{DICE}", said)]
    for start in sorted(starts)[:20]:
        found = effect_phrases.read_effects(said[start:].replace(";", ",").strip("() "))[0]
        if found and (not saving or any(each.kind == "save" for each in found)):
            many = _MANY.search(said)
            times = many and as_dice(many[1])
            return (Effect("repeat", amount=times, effects=found),) if times else found
    if not saving and (harm := _DAMAGE.search(said)):  # whatever else the sentence goes on to say
        return effect_phrases.read_effects(harm[0])[0]
    if (risk := _SAVE_OR.search(said)) and (
        save := effect_phrases.read_effects(f"{risk[1]} or die")[0]
    ):
        return (
            save[0].but(effects=(Effect("yours", words.sentence(risk[2].removeprefix("be "))),)),
        )
    return ()


def of_text(name: str, sentences: Sequence[str]) -> Find:
    said = ". ".join(sentences)
    effects, doubt = _effects(", ".join(sentences)[:600]), ""
    harmed = any(each.kind == "damage" for each in within(effects))
    if re.search(r"(?i)\bpit\b", f"{name} {said}") and not harmed and not _DOES.search(said):
        deep = _DEEP.search(said)
        effects = (
            Effect("damage", amount=f"{max(1, min(20, int(deep[1]) // 10)) if deep else 1}d6"),
        )
        doubt = (
            f"The fall is the book's 1d6 for each 10 feet{'' if deep else ', and 10 are assumed'}."
        )
    elif not effects:
        doubt = "No effect was understood, so it is yours to run."
    strikes = _STRIKES.search(said)
    name = words.sentence(name[: words.MAX_NAME - 1].strip() or "Trap")[:-1]
    rest = _UNDERSTOOD.sub("", said) if effects else said
    more = {*re.findall(r"\w+", rest.lower())} - {*re.findall(r"\w+", name.lower())} - {"a", "an"}
    trap = Trap(
        name, effects, words.sentence(said) if more else "", int(strikes[1]) if strikes else 0
    )
    return Find(said, Contents(traps=(trap,)), True, doubt)


def name_in(said: str) -> str:
    """What it is called before a colon, or the device that it has."""
    titled, device = re.match(r"([^\W\d][^:(,]{2,40})(?::|\Z| \()", said), _DEVICE.search(said)
    if titled and len(titled[1].split()) <= 4 and not _DOES.search(titled[1]):
        return re.sub(r"(?i)^(?:an?|the) ", "", titled[1])
    return device[0] if device and not device[0].lower().endswith("trapped") else "Trap"


def is_trap(said: str) -> bool:
    return bool(_DEVICE.search(said) or _STRIKES.search(said))


def find(passages: Sequence[Passage]) -> Iterator[Find]:
    """Those under a label, or else the one that the prose describes."""
    labelled: list[list[Passage]] = []
    for each in (passage for passage in passages if passage.under == "trap"):
        if not labelled or (
            each.opens and not (each.heading and each.heading == labelled[-1][0].heading)
        ):
            labelled.append([])
        labelled[-1].append(each)
    for run in labelled:
        if not _NONE.match(run[0].text):
            yield of_text(run[0].heading or name_in(run[0].text), [each.text for each in run])
    said = [passage.text for passage in passages if passage.under != "monsters"]
    for index, sentence in enumerate(() if labelled else said):
        if is_trap(sentence) and not _NONE.search(sentence):
            does = next(
                (n for n in range(index, min(len(said), index + 4)) if _DOES.search(said[n])), None
            )
            hidden = re.search(r"(?i)\btrap\b|(?:covered|hidden|concealed|spiked) pit", sentence)
            if does is not None or hidden:
                yield of_text(
                    name_in(sentence), list(dict.fromkeys([sentence, said[does or index]]))
                )
                return
    for sentence in () if labelled else said:
        if re.search(r"(?i)\b(?:anyone|whoever|those who)\b", sentence) and _SAVE_OR.search(
            sentence
        ):
            offer = of_text("Peril", [sentence])
            offer.ticked, offer.doubt = False, "It calls for a save, but may be no trap."
            yield offer
