"""What the suffixes of dice notation tell a player to do."""

from rulewright.dice.pools import Style
from rulewright.render.pages.book.parts import Text, text_of

_KEEPING = {
    "kh": "keeping the highest ",
    "kl": "keeping the lowest ",
    "dh": "dropping the highest ",
    "dl": "dropping the lowest ",
}
_ENDS = {">=": " or more", "<=": " or less", "=": ""}


def suffixes_in_words(style: Style, kept: Text) -> list[Text]:
    low = f"{style.reroll_face}{' or less' * style.reroll_up_to}"
    high = "its top face" if style.adds_from is None else f"{style.adds_from} or more"
    said: list[str | Text] = [
        {"ro": f"rerolling each {low} once", "rr": f"rerolling each {low} until none is left"}.get(
            style.reroll, ""
        ),
        "rolling again and adding for as long as a die shows its top face" * style.explodes,
        f"adding a die for each that shows {high}" * bool(style.adds),
        "but not for an added one" * (style.adds == "xo"),
        f"with a die below {style.least} counting as {style.least}" * (style.least is not None),
        text_of(_KEEPING[style.keep], kept) if style.keep else "",
    ]
    if target := style.target:
        said.append(f"counting the dice that show {target.number}{_ENDS[target.comparison]}")
    return [text_of(each) for each in said if each]
