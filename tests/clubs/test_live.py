"""A member's open page follows the club, through whichever process a change is made."""

from tests.clubs.helpers import Person


def test_the_page_follows_members_presence_and_tables(servers):
    ada = Person(servers[0]).found()
    with ada.following() as page:
        assert page.until("you") == ada.member
        ben = ada.invite("Ben", servers[1])
        members = page.until("club", lambda club: len(club["members"]) == 2)["members"]
        assert [(one["name"], one["organiser"]) for one in members] == [("Ada", True), ("Ben", False)]
        assert page.until("here") == [ada.member]

        ben.open_table("jailbreak", "human", "open")
        (table,) = page.until("tables", bool)
        assert (table["id"], table["status"], table["seats"][0]["name"]) == (ben.table, "waiting", "Ben")
        with ben.socket():
            assert page.until("here", lambda here: len(here) == 2) == [ada.member, ben.member]
        page.until("here", lambda here: len(here) == 1)

        ada.sit(ben.table)
        ben.post("/start")
        (table,) = page.until("tables", lambda tables: tables[0]["status"] == "playing")
        assert [seat["name"] for seat in table["seats"]] == ["Ben", "Ada"]
        ben.post("/resign", {"id": "1"})
        page.until("tables", lambda tables: not tables)
        assert page.types.count("you") == 1
        assert page.types.count("club") == 2
