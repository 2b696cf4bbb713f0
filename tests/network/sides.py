"""One side of a linked game, whose lines are held back until a test lets them through."""

from occurses import Game
from occurses.network.channel import Channel, Incoming
from occurses.network.link import Link
from occurses.network.mode import NetworkGame
from occurses.players import Person, Remote, seated
from occurses.record import Record
from tests.helpers import Talk, new_session


class Side(Talk):
    def __init__(self, side, match=False, game="tictactoe"):
        session, self.channel = new_session(seconds=0.001), Channel("token", print)
        me, you = ("Ben", "Ann") if side else ("Ann", "Ben")
        record = Record(Game(game), seated(Person(me), Remote(you), side), match)
        self.unsent = []
        self.channel.send = lambda *lines: self.unsent.extend(lines)
        self.link = Link(session.context.inbox)
        self.link.connect(self.channel)
        super().__init__(session=session, mode=NetworkGame(session, record, self.link))

    def receives(self, line, state=None):
        self.link.post(Incoming(self.channel, line, state))
        return self.session.receive(self.session.context.inbox.take())

    def gets(self, line, state=None):
        return self.hear(self.receives(line, state))

    @property
    def state(self):
        record = self.session.play.record
        games = [(game.moves, game.outcome) for game in record.played]
        return games, [player.name for player in record.players], self.session.play.link.state
