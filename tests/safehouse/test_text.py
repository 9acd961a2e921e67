import getaway


def test_the_picture_shows_the_track_the_dice_and_the_sheets():
    game = getaway.new("safehouse", 2, manual=True)
    for move in ("1 throw RGBW", "dice R2 G2 B2 Wx", "1 keep", "1 write R 1.1", "1 write G 1.2", "1 write B 1.3"):
        game.play(move)
    game.play("2 write R 6.2")
    picture = str(game)
    assert f"Pursuer    xx{'.' * 38}| 2 of 40" in picture
    assert f"1 Player 1 {'-' * 18}o{'.' * 21}| 19 of 40" in picture
    assert "Thrown: R2 G2 B2 Wx" in picture
    assert " 1 =  R2  G2  B2  done" in picture
    assert " 6 <= Y__ R2  (6) B__ G__ +4" in picture
    assert max(map(len, picture.splitlines())) < 80
