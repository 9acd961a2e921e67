"""The formatter. What the catalogues hold is checked in test_translations.py."""

import json

import pytest

from getaway.texts import Catalogue, listed, percent


def catalogue(folder, **texts):
    folder.mkdir()
    for language, by_key in texts.items():
        (folder / f"{language}.json").write_text(json.dumps(by_key, ensure_ascii=False), "utf-8")
    return Catalogue(folder)


def test_placeholders_take_values_choices_and_phrases(tmp_path):
    texts = catalogue(tmp_path / "a", en={"got": "{n} {n?die|dice}: {what}"}, de={"got": "{n} Würfel: {what}"})
    assert texts.phrase("got", n=1, what={"en": "red", "de": "Rot"}) == {"en": "1 die: red", "de": "1 Würfel: Rot"}
    assert texts.text("en", "got", n=0, what="{n} \\1") == "0 dice: {n} \\1"


def test_a_later_catalogue_wins(tmp_path):
    page, paper = catalogue(tmp_path / "a", en={"a": "tap", "b": "both"}), catalogue(tmp_path / "b", en={"a": "cross"})
    t = (page + paper).translator("en")
    assert (t("a"), t("b")) == ("cross", "both")


def test_lists():
    assert [listed(range(1, end))["en"] for end in (2, 3, 5)] == ["1", "1 and 2", "1, 2, 3 and 4"]
    assert listed([{"en": "red", "de": "Rot"}, 2])["de"] == "Rot und 2"


@pytest.mark.parametrize(
    ("share", "said"), [(0, "0%"), (0.004, "under 1%"), (0.126, "13%"), (0.996, "over 99%"), (1, "100%")]
)
def test_only_what_is_certain_sounds_certain(share, said):
    assert percent(share)["en"] == said
