"""Taking up another DM's house rules."""

from collections.abc import Iterator, Set

from rules import words
from rules.engine import Play, action
from rules.library import bestiary, tables
from rules.model.campaign import Campaign
from rules.model.power import Effect
from rules.model.rule_pack import Pack
from rules.rulebook import Rulebook


def trimmed(pack: Pack, tables_out: Set[str], monsters_out: Set[str], book: Rulebook) -> Pack:
    """Without those keys, or any link to them. A link to a bundled one still leads somewhere."""
    gone = {"table": tables_out - {*book.table_keys}, "monsters": monsters_out - {*book.monsters}}

    def unlinked(effects: tuple[Effect, ...]) -> Iterator[Effect]:
        for effect in effects:
            if effect.kind not in gone:
                yield effect
            elif left := [key for key in effect.what.split("|") if key not in gone[effect.kind]]:
                yield effect.but(what="|".join(left))

    rules = pack.house_rules
    return pack.but(
        house_rules=rules.but(
            stand_ins={role: k for role, k in rules.stand_ins.items() if k not in gone["table"]},
            creation_tables=tuple(k for k in rules.creation_tables if k not in gone["table"]),
        ),
        tables=tuple(
            table.but(rows=tuple(r.but(effects=tuple(unlinked(r.effects))) for r in table.rows))
            for table in pack.tables
            if table.key not in tables_out
        ),
        monsters=tuple(monster for monster in pack.monsters if monster.key not in monsters_out),
    )


def new_campaign(pack: Pack, book: Rulebook, today: str = "") -> Campaign:
    play = Play(Campaign(pack.name or "Campaign"), book, lambda _: 1, today=today)  # never rolled
    adopt(pack).run(play)
    return play.result()


@action("adopt pack")
def adopt(play: Play, pack: Pack, but_for: tuple[str, ...] = ()) -> str:
    """Its settings replace the campaign's, but for those named. Tables and monsters are added."""
    # The DM's own things are keyed by a number that means nothing in another campaign.
    own = {table.name: table.key for table in play.campaign.tables if table.key.startswith("own-")}
    keys = {
        table.key: own.get(table.name) or f"own-{play.new_id()}"
        for table in pack.tables
        if table.key not in play.book.table_keys
    }
    known = {m.name: m.key for m in play.campaign.monsters if m.key.startswith("own-")}
    beasts = {
        monster.key: known.get(monster.name) or f"own-{play.new_id()}"
        for monster in pack.monsters
        if monster.key not in play.book.monsters
    }
    if pack.monsters:
        renamed = tuple(m.but(key=beasts.get(m.key, m.key), id=0) for m in pack.monsters)
        bestiary.keep(renamed).run(play)
    links = {"table": keys, "monsters": beasts}

    def relinked(effect: Effect) -> Effect:
        new = links.get(effect.kind, {})
        return effect.but(what="|".join(new.get(old, old) for old in effect.what.split("|")))

    for table in pack.tables:
        rows = tuple(row.but(effects=tuple(map(relinked, row.effects))) for row in table.rows)
        tables.store(play, table.but(key=keys.get(table.key, table.key), rows=rows))
    rules = pack.house_rules
    play.change(
        house_rules=rules.but(
            stand_ins={role: keys.get(key, key) for role, key in rules.stand_ins.items()},
            creation_tables=tuple(keys.get(key, key) for key in rules.creation_tables),
        ).but(**{name: getattr(play.rules, name) for name in but_for})
    )
    for key in (*play.rules.stand_ins.values(), *play.rules.creation_tables):
        play.table(key)  # refuses one that the pack lacks
    for table in play.campaign.tables:
        tables.refuse_loops(play, table.key)
    came = [words.counted(len(pack.tables), "table"), words.counted(len(pack.monsters), "monster")]
    play.log("ruling", f"The house rules of “{pack.name}” are adopted.", " · ".join(came))
    return f"adopting “{pack.name}”"
