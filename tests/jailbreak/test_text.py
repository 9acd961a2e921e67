import getaway
from getaway.jailbreak.presentation.terminal.cards import DEAD_END, LINES, PORTS, STOP, tile
from tests.playing import EXAMPLES

DIRECTIONS = {sign: directions for directions, sign in LINES.items()}


def partitions(ends):
    if not ends:
        yield []
        return
    for roads in partitions(ends[1:]):
        yield [ends[0], *roads]
        for index, road in enumerate(roads):
            yield [*roads[:index], ends[0] + road, *roads[index + 1 :]]


def follow(signs, end):
    """The ends that an eye reaches from this one. A road goes straight on under an upright line."""
    ends_at = {(x + dx, y + dy): other for other, ((x, y), (dx, dy)) in PORTS.items()}
    point, (dx, dy) = PORTS[end]
    reached, ahead = {end}, [(point, (-dx, -dy))]
    while ahead:
        (x, y), heading = ahead.pop()
        if (x, y) in ends_at:
            reached.add(ends_at[x, y])
        elif signs[x, y] != DEAD_END:
            back = (-heading[0], -heading[1])
            assert back in DIRECTIONS[signs[x, y]] or signs[x, y] == "│"
            onward = DIRECTIONS[signs[x, y]] - {back} if back in DIRECTIONS[signs[x, y]] else [heading]
            ahead += [((x + dx, y + dy), (dx, dy)) for dx, dy in onward]
    return "".join(map(str, sorted(reached)))


def test_the_drawn_roads_of_every_face_lead_where_the_face_says():
    faces = list(partitions("123456"))
    assert len(faces) == 203
    for roads in faces:
        signs = tile("-".join(sorted(roads)))
        assert {follow(signs, end) for end in PORTS} == set(roads)


def test_a_stop_is_marked_at_each_end_of_its_road():
    assert {point for point, sign in tile("14-26s-35").items() if sign == STOP} == {PORTS[2][0], PORTS[6][0]}


def test_the_picture_shows_the_town_the_figures_and_only_the_seats_own_hand():
    game = getaway.new("jailbreak", manual=True)
    for move in ("deal 1 14-26s-35 123456 126-345", "deal 2 1245-36 14-23-56 14-23-56", "1 lay 14-26s-35 1,0"):
        game.play(move)
    assert "6-+     +-X--|--X-\n" in str(game)
    assert "5-+     +----|----3\n" in str(game)
    assert "Stopped: #2" in str(game)
    assert "126-345" in str(game.view(1))
    assert "126-345" not in str(game) + str(game.view(2))


def test_the_picture_names_the_winners():
    game = getaway.load(EXAMPLES / "jailbreak-2-players-4-rounds.json")
    names = ["Ada", "Ben"]
    (winner,) = game.winners
    assert f"the match is won by {names[winner - 1]}\n" in game.view(None).picture(names).plain
