"""Noting a deed, from any tab."""

from typing import Literal

from rules import words
from rules.alignment import ledger, subjects
from rules.engine import Action
from rules.refusal import Refusal
from ui.desk import Desk, by_id
from ui.forms import Ask, Form
from ui.kit import keys

Who = int | Literal["party"] | None


def ask_deed(desk: Desk, who: int | None = None) -> None:
    game = desk.game
    souls = sorted(ledger.judged(game), key=lambda character: not character.present)
    if not souls:
        raise Refusal("There is nobody with an alignment to judge yet.")
    if desk.secrets_hidden:
        raise Refusal(f"Secrets are hidden. Press {keys.secrets()} to show them first.")

    def doing(text: str, chosen: Who) -> tuple[int, ...]:
        if isinstance(chosen, int):
            return (chosen,)
        return subjects.party(game) if chosen else subjects.named(game, text)

    def note(text: str, chosen: Who) -> Action:
        if not (ids := doing(text, chosen)):
            raise Refusal("Start with the character's name, or choose who.")
        return ledger.note_deed(ids, text)

    def hint(text: str, chosen: Who) -> str:
        if names := [game.character(id).name for id in doing(text, chosen)]:
            return f"For {words.some(names)}."
        return "Start with a name, several names, or “Everyone”."

    fields = (
        Ask("Deed", hint=f"{souls[0].name} spared the prisoners", width=340),
        Ask("Who", who, {None: "As named", "party": "Tonight's party", **by_id(souls)}),
    )
    title = "Note a deed, for the end of the session."
    desk.ask(Form(title, "Note it", note, *fields, hint=hint, secret=True))
