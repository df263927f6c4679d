"""The coins, goods and magic in a room's text, and the sums that are only prices."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import cast

from msgspec.structs import replace

from data.importers.keys.keyed_room import Find
from data.importers.keys.passages import COUNTS, DICE, IN_WORDS, Passage
from data.importers.monsters.stats import singular
from data.importers.reading import text
from rules import dice, words
from rules.adventure import haul
from rules.characters import gear
from rules.creatures import inventory
from rules.dice import as_dice
from rules.engine import Game
from rules.library import magic_items
from rules.model.dungeon import Contents
from rules.model.item import Item
from rules.model.money import WORTH, Coin, Purse

_WHOLE = r"\d{1,3}(?:[,.]\d{3}){1,2}|\d{1,8}"
_SUM = re.compile(
    rf"(?i)(?<![\w.,/-])(?P<amount>(?:{DICE}|\d{{1,2}}-\d{{1,4}})(?: ?[x×*] ?(?:{_WHOLE}))?"
    rf"|{_WHOLE}"
    rf"|(?:{IN_WORDS})(?= ))[ -]?(?:(?P<short>[pgesc])\.?p\b(?:'?s\b|\.(?= [a-z]))?|"
    r"(?P<ps>[pgesc])ps\b"
    r"|(?:\w+ )??(?P<long>platinum|gold|electrum|silver|copper)"
    r"(?: (?:pieces?|coins?)\b|s?(?= ?(?:[,;.)]|\Z)| (?:and|in|each|inside)\b)))"
)
_WORTH = re.compile(
    r"(?i)[ ,(]*(?:(?:is|are|each|all|that|which|and|together|and is) )*(?:worth|valued?|sells?"
    r"|sold|fetch(?:es)?)"
    r"(?: (?:at|of|for|about|up to|some|a total of|around|perhaps))*:? ?\Z"
)
_IS_WORTH = re.compile(r"(?i) ?(?:value|worth|total|apiece|in value|the (?:set|lot|pair))\b")
_EACH = re.compile(r"(?i) ?(?:each|ea|apiece)\b")
_PRICE = re.compile(
    r"(?i)\b(?:toll|costs?|price|pay(?:s|ing|ment)?|paid|reward|offers?|bribe[ds]?|fee|fine of"
    r"|ransom"
    r"|(?<!\d )charges?|demands?|owes?|bounty|sells?|buys?|wagers?|donat\w+|hire[ds]?"
    r"|stole|lost|if|unless)\b"
)
_FOR = re.compile(
    r"(?i),? (?:for (?:the|a|each|any)|per|a (?:day|night|head)|reward|toll|fee|bounty|bribe|or "
    r"(?:more|higher))\b"
)
_GOODS = (
    r"gem(?:stone)?|jewel(?:le?ry)?|rub(?:y|ies)|pearl|diamond|emerald|sapphire|garnet|opal|topaz(?:es)?"
    r"|amethyst|agate|onyx|jasper|quartz|necklace|ring|bracelet|brooch(?:es)?|crown|circlet|chain"
    r"|goblet|chalice|cup|idol|statuette|figurine|amulet|pendant|earring|torc|armband|plate|tapestry"
    r"|candlestick|mirror|comb|dagger|sword|ingot|bar|tiara|medallion|locket|bowl|censer|rug|fur|silk"
)
_A_GOOD = re.compile(rf"(?i) (?:[a-z-]+ )??(?:{_GOODS})s?\b")
GOOD_BEFORE = re.compile(rf"(?i)\b(?:{_GOODS})s?(?:,|:| -| of| @)? \Z")
_SEVERAL = re.compile(
    rf"(?i)(?:\b(?P<count>\d{{1,2}}|{IN_WORDS}) )?(?P<name>(?:(?!and |the )[a-z-]+ )??\b"
    rf"(?:{_GOODS})s?)"
    r"(?: worth| valued at|:|(?P<bracket> ?\()(?:worth )?) ?"
    rf"(?P<sums>(?:(?:{_WHOLE})(?: ?[pgesc]p)?(?:, and |, | and )){{1,20}}"
    rf"(?:{_WHOLE}) ?[pgesc]p)\b\)?"
)
_HOLDER = re.compile(
    r"(?i)\b(?:chest|coffer|sack|bag|pouch|purse|box|strongbox|jar|urn|pot|barrel|coins?|treasure"
    r"|hoard|pile|cache|loot|money|wallet|backpack)(?:e?s)? ?\Z"
)
_HOLDS = re.compile(r"(?i)\b(?:carr\w+|ha(?:s|ve)|purses?|pouch|bags?|sacks?|with|hold|contain)")
_CARRY = re.compile(r"(?i)\b(?:each|every)\b(?! (?:turn|round|day|hour))")
# An "each" that is about hit points, or is within brackets that have closed.
_ASIDE = re.compile(
    r"(?i)\([^()]*\)|\b(?:(?:hps?|hit points):? ?\d+|\d+ ?(?:hps?|hit points)) each\b"
)
_STARTS = re.compile(
    rf"(?i)(?<![\w-])(?:(?P<count>\d{{1,3}}|{IN_WORDS})(?: ?[x×])? |(?:an?|the|his|her|its|their"
    r"|some) )"
)
_PARTS = re.compile(
    r"(?i)[,;:()]|\b(?:and|with|is|are|has|have|holds?|contains?|containing|wears?|lies?|wearing)\b"
)
_AFTER_A_NAME = re.compile(r"(?i) (?:in|on|at|under|around|inside|that|which|hidden|from|being)\b")
_ARMS = (
    r"(?:(?:two-handed|short|long|battle|hand|war|cross|chain|plate|leather|silver) ?)?"
    r"(?:sword|dagger|axe|mace|hammer|spear|bow|arrows?|bolts?|sling|shield|mail|armou?r|plate|staff"
    r"|chain|leather|club|ring of protection)"
)
_MAGIC = re.compile(
    rf"(?i)(?<![\w+-])(?:(?P<count>\d{{1,2}}|{IN_WORDS})(?: ?[x×])? )?(?P<name>"
    rf"(?P<arms>[+]\d {_ARMS}|{_ARMS},? ?[+-]\d(?![\d']| (?:to|dam|bonus|on)\b)(?:, \+\d "
    r"(?:vs?\.?|against) \w+)?)\b"
    r"|(?P<kind>potion|scroll|ring|wand|staff|rod|cloak|boots|gauntlets|girdle|helm|amulet|medallion"
    r"|bag|rope|broom|mirror|horn|drums|scarab|crystal|elven|displacer|flying|efreeti)s?"
    r"(?:(?: of|:) [\w' +/-]{3,50}| \([^()]{3,80}\)| (?:ball|cloak|boots|carpet|bottle)))"
)
_NO_END = re.compile(r"(?i)and|in|on|is|are|an?|the|that|which|with|lies?|under")
_CHARGES = re.compile(r"(?i)[ ,(]*(?:with )?(\d{1,3}) charges?")


def _coin(match: re.Match[str]) -> Coin:
    return cast(Coin, f"{(match['short'] or match['ps'] or match['long'])[0].lower()}p")


def _count(written: str | None) -> int:
    return COUNTS.get((written or "").lower()) or int(written or 1) or 1


def _coins(coin: Coin, amount: str, times: str = "1") -> Contents:
    """`times` is how many have that much each."""
    each = COUNTS.get(amount.lower()) or text.whole(amount)
    if each is not None and times.isdecimal():
        return Contents(coins=Purse(**{coin: each * int(times)}))
    thrown = str(each) if each is not None else as_dice(amount) or "0"
    if times != "1":
        plain = re.fullmatch(r"(\d+)d(\d+)", thrown)
        many = f"{int(plain[1]) * int(times)}d{plain[2]}" if plain and times.isdecimal() else ""
        thrown = as_dice(many) or as_dice(f"({thrown})x({times})") or thrown
    return Contents(coin_dice={coin: thrown})


def _goods(before: str) -> tuple[str, int, bool]:
    """What is named at the end of these words, how many, and whether that is sure."""
    part = next((p for p in reversed(_PARTS.split(before)) if re.search("[A-Za-z]{3}", p)), "")
    starts = list(_STARTS.finditer(part))
    start = next((each for each in starts if each["count"]), starts[0] if starts else None)
    name = _AFTER_A_NAME.split(part[start.end() :] if start else part)[0].strip(" -@=")
    sure = 0 < len(name.split()) <= 7 and name.lower() not in ("each", "it", "they", "all")
    name = " ".join(name.split()[-5:]) if sure else "Treasure"
    return name, _count(start["count"]) if start and sure else 1, sure


def _valuable(said: str, name: str, count: int, copper: int, each: bool, sure: bool) -> Find:
    if count > 1 and not each:
        name, count = f"{count} {name}", 1
    item = haul.valuable(words.sentence(name[:70])[:-1], copper, min(count, inventory.MOST))
    return Find(
        said, Contents(items=(item,)), True, "" if sure else "What it is was not understood."
    )


def _of_sum(passage: Passage, match: re.Match[str], floor: int, bearers: str) -> Find | None:
    said, coin, amount = passage.text, _coin(match), match["amount"]
    before, after = said[floor : match.start()][-200:], said[match.end() : match.end() + 60]
    coins = _coins(coin, amount)
    if not coins.has_treasure:
        return None
    whole = said[max(0, match.start() - 120) : match.start()]
    worth, good = _WORTH.search(before), _A_GOOD.match(after)
    good = None if good and re.match(r" (?:and|in|an?|plus|or|with|on|under)\b", after) else good
    lead = re.search(r"(?i)[(\[](?:\d+ ?[x×] ?|[^()]*\blbs?, )?\Z", before)
    bracketed = lead and not (
        _HOLDER.search(before[: lead.start()]) or _SUM.match(after.lstrip(", "))
    )
    if bracketed and floor and not before.strip(" (["):
        return None  # "300 silver coins (30 gp)"
    opened = whole.rfind("(") > whole.rfind(")")
    priced = _FOR.match(after) or (
        _PRICE.search(whole.rpartition(";")[2]) and not (worth or opened)
    )
    if priced and passage.under != "treasure":
        return Find(
            match[0], coins, False, "It may be a price or a reward, and not coin that lies here."
        )
    each = bool(_EACH.match(after) or (worth and "each" in worth[0].lower()))
    listed = GOOD_BEFORE.search(before) and not (before.endswith(", ") and _SUM.search(after))
    apiece = each and not (coins.coin_dice or _HOLDS.search(whole))
    if not (worth or good or bracketed or listed or apiece or _IS_WORTH.match(after)):
        if not (each or _CARRY.search(_ASIDE.sub("", whole).rpartition(";")[2])):
            return Find(match[0], coins)
        holders = _STARTS.match(said.strip())
        many = str(_count(holders["count"])) if holders and holders["count"] else bearers
        doubt = "" if many else "It is for each, but of how many is not said. One is counted."
        return Find(match[0], _coins(coin, amount, many or "1"), True, doubt)
    if coins.coin_dice:
        return Find(match[0], coins, False, "It is something's worth, and is in dice.")
    copper = coins.coins.count(coin) * WORTH[coin]
    if good:
        times = re.search(rf"(?i)(\d{{1,3}}|{IN_WORDS})(?: ?[x×])? \Z", before)
        count = _count(times[1]) if times else 1
        return _valuable(match[0] + good[0], good[0].strip(), count, copper, True, True)
    cut = worth.start() if worth else lead.start() if lead else len(before)
    name, count, sure = _goods(before[:cut])
    if not sure and not floor:
        name, count, sure = _goods(_PARTS.split(before[:cut].replace(", ", " "))[0])
    if lead and (times := re.search(r"\d+(?= ?[x×])", lead[0])):
        count, each = int(times[0]) or 1, True
    each = each or bool(re.search(r"\d ?[x×] ", before))
    return _valuable(match[0], name, count, copper, each, sure)


def _magic(game: Game, match: re.Match[str], after: str) -> tuple[Item, int, bool] | None:
    """With how long its name is, and whether the book has it."""
    parts = re.sub(r"(?i)^(\w+?)s?:", r"\1 of", match["name"].strip()).split(" ")
    parts[0] = re.sub(r"(?i)(?<=potion|scroll)s$", "", parts[0])
    shift = len(match["name"].strip()) - len(" ".join(parts))
    for length in range(len(parts), len(parts) - 1 if match["arms"] else 1, -1):
        name = " ".join(parts[:length])
        if not _NO_END.fullmatch(parts[length - 1]) and (item := magic_items.find(game.book, name)):
            charges = _CHARGES.match(f"{match['name'][len(name) + shift :]}{after}")
            return item.but(charges=int(charges[1])) if charges else item, len(name) + shift, True
    if match["arms"]:
        return gear.read(game, match["name"]), len(match["name"]), True
    if match["kind"].lower() in ("potion", "scroll", "wand") and parts[1:2] == ["of"]:
        name = " ".join([*parts[:2], *takewhile(lambda w: not _NO_END.fullmatch(w), parts[2:6])])
        return Item(words.sentence(name[:70])[:-1]), len(name) + shift, False
    return None


def _magic_in(game: Game, passage: Passage) -> Iterator[tuple[Find, int]]:
    """Each with where its name ends, since the next may follow at once."""
    said, at = passage.text, 0
    while match := _MAGIC.search(said, at):
        at = match.start("name") + 1
        if found := _magic(game, match, said[match.end() : match.end() + 30]):
            item, length, known = found
            at = match.start("name") + length
            contents = Contents(items=(item.but(quantity=_count(match["count"])),))
            doubt = "" if known else "The book has no such item, so it is yours to run."
            find = Find(said[match.start() : at], contents, True, doubt)
            if _PRICE.search(said[: match.start()][-80:]) and passage.under != "treasure":
                find.ticked, find.doubt = False, "The text may only mention it."
            yield find, at


def _each_with_its_worth(match: re.Match[str]) -> Find | None:
    """Such as "3 gems worth 10, 10 and 50 gp". Where each sum has its coin, some may be coins."""
    sums = re.findall(rf"(?i)({_WHOLE}) ?([pgesc]p)?", match["sums"])
    counted = match["count"] and _count(match["count"]) == len(sums)
    if not (counted or match["bracket"] or not all(coin for _, coin in sums)):
        return None
    name = words.sentence(singular(match["name"]))[:-1]
    each = (Purse.parse(f"{text.whole(n)} {coin or sums[-1][1]}").worth for n, coin in sums)
    items = tuple(haul.valuable(name, worth, count) for worth, count in Counter(each).items())
    return Find(match[0], Contents(items=items))


def of_passage(game: Game, passage: Passage, bearers: str) -> Iterator[Find]:
    """`bearers` is how many monsters the room has, for what each of them carries."""
    for match in _SEVERAL.finditer(passage.text):
        if several := _each_with_its_worth(match):
            passage = replace(passage, text=passage.text.replace(match[0], ";", 1))
            yield several
    said, floor, magic = passage.text, 0, list[int]()
    for item, end in _magic_in(game, passage):
        magic.append(end)
        yield item
    for match in _SUM.finditer(said):
        its_price = any(
            0 <= match.start() - end <= 2 and "(" in said[end : end + 2] for end in magic
        )
        if not its_price and (find := _of_sum(passage, match, floor, bearers)):
            yield find
        floor = match.end()


def number_of(counts: list[str]) -> str:
    """Of several kinds together."""
    if all(each.isdecimal() for each in counts):
        return str(sum(map(int, counts)) or "")
    return str(dice.parse("+".join(counts[:10])))
