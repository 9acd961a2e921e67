"""Records and set files as people save them, damage them and overwrite them."""

import codecs
import json
import os
import stat
from importlib.resources import files

import pytest

import getaway
from getaway.registry import GAMES
from tests.permissions import without_root_powers
from tests.playing import example, random_game

SAVED_AS = {
    "utf-8": b"",
    "utf-8-sig": b"",
    "utf-16": b"",
    "utf-16-le": b"",
    "utf-16-be": codecs.BOM_UTF16_BE,
    "utf-32": b"",
    "cp1252": b"",
}
TYPED = {"format": 1, "game": "safehouse", "players": ["Ada"], "moves": ["1 throw R", "dice R3"]}
as_people_save = pytest.mark.parametrize(
    ("encoding", "newline"), [(encoding, newline) for encoding in SAVED_AS for newline in ("\n", "\r\n", "\r")]
)


def save(path, text, encoding, newline):
    path.write_bytes(SAVED_AS[encoding] + text.replace("\n", newline).encode(encoding))
    return path


@as_people_save
def test_records_read_the_same_however_they_were_saved(encoding, newline, tmp_path):
    text = random_game("jailbreak", ["Jürgen", "Änne €"], moves=5).dumps()
    assert getaway.load(save(tmp_path / "Spiel für zwei.json", text, encoding, newline)).dumps() == text


@as_people_save
def test_sets_read_the_same_however_they_were_saved(encoding, newline, tmp_path):
    for name, kind in GAMES.items():
        text = files(f"getaway.{name}").joinpath("standard.toml").read_text("utf-8").replace('"standard"', '"Größe"')
        loaded = getaway.load_set(save(tmp_path / "set.toml", text, encoding, newline))
        assert loaded.to_data() == kind.standard_set().to_data() | {"name": "Größe"}


@pytest.mark.parametrize("encoding", SAVED_AS)
@pytest.mark.parametrize("name", ["Jörg", "Weiß", "Ü", "André", "Åsa", "„Groß“", "5 €", "Tim\u2019s"])
def test_a_short_file_with_one_odd_letter_reads_right(name, encoding):
    text = json.dumps(TYPED | {"players": [name], "moves": []}, ensure_ascii=False)
    assert getaway.loads(SAVED_AS[encoding] + text.encode(encoding)).players == (name,)


@pytest.mark.parametrize("name", ["JÃ¼rgen", "李明 🎲", "<meta charset=latin-1> ü", "+AGE-"])
def test_utf_8_is_never_taken_for_anything_else(name):
    assert getaway.loads(getaway.new("safehouse", [name]).dumps().encode()).players == (name,)


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("stray", [b"\xe4", b"\x92", b"\x80", b"\x81"])
@pytest.mark.parametrize("name", ["Jürgen", "Änne", "Weiß", "Zoë", "Иван", "李明", "Ada 🎲"])
def test_utf_8_with_a_stray_windows_byte_is_refused_and_not_garbled(name, stray, mark):
    content = getaway.new("safehouse", [name, "STRAY"]).dumps().encode().replace(b"STRAY", b"B" + stray + b"r")
    with pytest.raises(getaway.InvalidRecord, match="mixes encodings"):
        getaway.loads(mark + content)


def test_letter_case_and_stray_spaces_in_a_set_do_not_matter(tmp_path):
    text = files("getaway.safehouse").joinpath("standard.toml").read_text("utf-8")
    for clean, typed in {"goal": "Goal", '"safehouse"': '" Safehouse"', "RGB": "r g b", "equal": "EQUAL "}.items():
        text = text.replace(clean, typed)
    assert getaway.load_set(save(tmp_path / "set.toml", text, "utf-8", "\n")) == GAMES["safehouse"].standard_set()


def test_pasted_spaces_and_whole_numbers_with_a_point_are_read(tmp_path):
    text = files("getaway.jailbreak").joinpath("standard.toml").read_text("utf-8")
    pasted = text.replace(" = ", "\xa0=\xa0").replace("8", "8.0").replace('"standard"', '"my\xa0set"')
    loaded = getaway.load_set(save(tmp_path / "set.toml", pasted, "utf-8", "\n"))
    assert loaded.to_data() == GAMES["jailbreak"].standard_set().to_data() | {"name": "my\xa0set"}
    record = '{\xa0"format": 1.0, "game": "jailbreak", "rounds": 4.0, "players": ["A\\"\xa0", "B"], "moves": []}'
    game = getaway.loads(record)
    assert (game.state.rounds, game.players) == (4, ('A"\xa0', "B"))


def test_a_typed_record_means_the_standard_set_and_is_saved_with_it():
    saved = json.loads(getaway.loads(json.dumps(TYPED)).dumps())
    assert saved == TYPED | {"set": GAMES["safehouse"].standard_set().to_data()}


def test_unknown_keys_are_ignored_and_the_records_own_are_kept():
    record = example("safehouse-short-orders") | {"date": "2026-01-01"}
    record["set"]["author"] = "Ada"
    assert json.loads(getaway.loads(json.dumps(record)).dumps())["date"] == "2026-01-01"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"[]", "a JSON object"),
        (b'{"format": 1,\n oops}', "line 2, column 2"),
        ("{\u201cformat\u201d: 1}".encode(), "use straight quotes"),
        (b'{"moves": ["1 keep",\n ]}', "line 1, column 20 .*remove the comma"),
        (b'{\r"format": 1,\r}', "line 2, column 12 .*remove the comma"),
        (b'```json\n{"format": 1}\n```', "line 1.*remove the lines of ```"),
        (b'{"format": 1}\n```', "line 2.*remove the lines of ```"),
        (b'{"format": 1 "game": 2}', "a comma or a closing bracket is missing"),
        (b"{'format': 1}", "double quotes"),
        (b'{"format": 1 // new\n}', "remove the comment"),
        (b'{"moves": ["1 ke', "a part of it is missing"),
        (b'{"moves": ["1 keep",', "a part of it is missing"),
        ({"game": None}, "'game' must be .*not null"),
        ({"format": None}, "'format' must be .*not null"),
        ({"format": "1"}, "remove the quotes"),
        ({"players": None}, "not null"),
        ({"moves": ["1 throw R", None]}, "move 2 .*not null"),
        ({"set": {"game": None}}, "not null"),
        (b'{"moves": [], "moves": []}', "given twice"),
        (b"\x89PNG\r\n\x1a\n\0\0\xff", "not text"),
        pytest.param(b"[" * 500_000, "nested too deeply", id="deep"),
        pytest.param(b'{"x": ' + b"[" * 100 + b"]" * 100 + b"}", "nested too deeply", id="deep key"),
        pytest.param(b" " * 1_000_001, "larger than 1 MB", id="large"),
        pytest.param(b'{"format": ' + b"1" * 9000 + b"}", "too many digits", id="digits"),
        ({"format": 3}, "newer release"),
        ({"format": True}, "'format' must be"),
        ({"game": "chess"}, "not a game"),
        ({"players": 2}, "'players' must be a list"),
        ({"players": []}, "1 to 4 players"),
        ({"moves": [1]}, "move 1 must be text"),
        ({"rounds": "2"}, "'rounds' must be"),
        ({"set": {"game": "safehouse"}}, "'pursuer' is missing"),
        ({"set": []}, "keys with values"),
        ({"moves": ["1 throw R", "1 keep"]}, "move 2, '1 keep': nobody may move before the dice"),
    ],
)
def test_a_bad_record_is_refused_with_the_file_and_the_cause(content, message, tmp_path):
    path = tmp_path / "bad.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(TYPED | content).encode())
    with pytest.raises(getaway.InvalidRecord, match=f"bad.json: .*{message}"):
        getaway.load(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("# to do\n", "only comments"),
        ("width = 8", "'game' is missing"),
        ('game = "jailbreak"\nwidth = "8"', "'width' must be a whole number; remove the quotes"),
        ('game = "jailbreak"\nwidth = true', "not true"),
        ('game = "jailbreak"\nname = 2026-01-01\nwidth = 08:00:00', "not 08:00:00"),
        ('Here it is:\n```toml\ngame = "jailbreak"\n```', "line 2 is Markdown: remove the lines of ```"),
        ('{"game": "jailbreak"}', "is JSON"),
        ("width = 8,", "'width = 8,': only a # comment may follow"),
        ("width = 8\nwidth = 9", "line 2.*given twice"),
        ('name = "Mine\nwidth = 9', "closing quote is missing"),
        ("a = [1 2]", "a comma or a closing bracket is missing"),
        ("* b = 2", "a line must be key = value"),
        ("[a]\n[a]", "heading is given twice"),
        ('name = "\u201eOma\u201c"\ngame = safehouse', "text in quotes$"),
        ("game = \u201esafehouse\u201c", "use straight quotes"),
        ("game = safehouse", "not valid TOML.*line 1"),
        pytest.param("a = " + "[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("a" + ".a" * 100_000 + " = 1", "nested too deeply", id="deep key"),
        pytest.param("game = 0x" + "f" * 9000, "'game' must be text", id="digits"),
        pytest.param("#" * 1_000_001, "larger than 1 MB", id="large"),
    ],
)
def test_a_bad_set_file_is_refused_with_the_file_and_the_cause(text, message, tmp_path):
    with pytest.raises(getaway.InvalidSet, match=f"bad.toml: .*{message}"):
        getaway.load_set(save(tmp_path / "bad.toml", text, "utf-8", "\n"))


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(getaway.InvalidRecord, match=r"nothing\.json: the file cannot be read"):
        getaway.load(tmp_path / "nothing.json")
    with pytest.raises(getaway.InvalidRecord, match="a folder"):
        getaway.load(tmp_path)


def test_half_a_character_in_a_name_does_not_prevent_saving(tmp_path):
    getaway.new("safehouse", ["Ada \ud83d"]).save(tmp_path / "game.json")
    assert getaway.load(tmp_path / "game.json").players == ("Ada ?",)


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(path, content):
        path.write_text("{")
        raise OSError(28, "No space left on device")

    path = save(tmp_path / "game.json", "old", "utf-8", "\n")
    monkeypatch.setattr(type(path), "write_bytes", full_disk)
    with pytest.raises(OSError, match=r"No space left.*game\.json"):
        getaway.new("safehouse").save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_read_only_file_is_not_saved_over(tmp_path):
    path = save(tmp_path / "game.json", "old", "utf-8", "\n")
    path.chmod(0o444)
    with without_root_powers(), pytest.raises(PermissionError, match=r"read-only.*game\.json"):
        getaway.new("safehouse").save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_saving_keeps_links_permissions_and_pipes(tmp_path):
    game, private, link, pipe = getaway.new("safehouse"), *(tmp_path / name for name in ("private", "link", "pipe"))
    private.touch(0o600)
    link.symlink_to(private)
    game.save(link)
    assert (private.read_text(), stat.S_IMODE(private.stat().st_mode)) == (game.dumps(), 0o600)
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        game.save(pipe)
        assert reader.read() == game.dumps()
